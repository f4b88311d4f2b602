import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import urlopen

from tests.making import copy_faces
from tests.product import ROOT, Kindred
from tests.services import wait_until


def test_an_installed_wheel_scans_and_serves(tmp_path):
    wheels, environment = tmp_path / "wheels", tmp_path / "environment"
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", wheels, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    venv.create(environment)
    # The dependencies are borrowed from this environment, so that the test needs no network.
    site = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [environment / "bin/python", "-m", "pip", "install", "--no-index"]
    subprocess.run([*pip, *wheels.iterdir()], check=True, capture_output=True)
    kindred = Kindred(tmp_path / "home", command=[environment / "bin/kindred"])

    scanned = kindred.run("scan", copy_faces(tmp_path / "photos", people=[3]))
    assert scanned.stdout.startswith("6 photos, 6 faces, 1 person")

    with kindred.serve(copy_faces(tmp_path / "photos", people=[2])) as server:
        assert b"Set up your" in urlopen(server.setup_link).read()
        assert urlopen(f"{server.url}/static/base.css").status == 200
        wait_until(lambda: len(kindred.export()) == 12)
