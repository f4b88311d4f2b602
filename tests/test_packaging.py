import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement

from benchmarks.harness.product import ROOT, Kindred
from benchmarks.harness.services import wait_until
from tests.making import copy_faces
from tests.videos.clips import shot, write


@pytest.fixture
def installed(tmp_path):
    """The `kindred` command of an installed wheel. CI also names one with the newest packages."""
    if command := os.environ.get("KINDRED_TEST_COMMAND"):
        return command
    wheels, environment = tmp_path / "wheels", tmp_path / "environment"
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", wheels, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    venv.create(environment)
    # The dependencies are borrowed from this environment, so that the test needs no network.
    site = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [environment / "bin/python", "-m", "pip", "install", "--no-index"]
    subprocess.run([*pip, *wheels.iterdir()], check=True, capture_output=True)
    return environment / "bin/kindred"


def test_an_installed_wheel_scans_and_serves(installed, tmp_path):
    # A newer package may deprecate a call, as long as it still works.
    kindred = Kindred(tmp_path / "home", command=[installed], PYTHONPATH="")
    photos = copy_faces(tmp_path / "photos", people=[3])
    write(photos / "tape.avi", shot(1, 3), "mpeg4", sound="mp2")

    assert kindred.run("scan", photos).stdout.startswith("7 photos, 7 faces, 1 person")

    with kindred.serve(copy_faces(photos, people=[2])) as server:
        assert b"Set up your" in urlopen(server.setup_link).read()
        assert urlopen(f"{server.url}/static/base.css").status == 200
        wait_until(lambda: len(kindred.export()) == 13)
        wait_until(lambda: list(kindred.home.glob("renditions/*/*-copy.mp4")))


def test_each_range_ends_and_holds_its_locked_version():
    def locked(name):
        lines = (ROOT / name).read_text().splitlines()
        pins = (Requirement(line) for line in lines if not line.startswith("#"))
        return {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}

    pins = locked("requirements.txt")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pins[needed.name] in needed.specifier
        next_major = int(pins[needed.name].split(".")[0]) + 1
        assert str(next_major) not in needed.specifier or needed.name == "tzdata"
    assert pins.items() <= locked("requirements-dev.txt").items()


@pytest.mark.parametrize(
    ("programs", "reason"),
    [
        ({"uname": "case $1 in -s) echo Darwin;; *) echo x86_64;; esac"}, "Intel Macs"),
        (
            {"uname": "case $1 in -s) echo Darwin;; *) echo arm64;; esac", "sw_vers": "echo 14.7"},
            "macOS 15",
        ),
        ({"uname": "echo Linux armv7l"}, "64-bit Linux"),
        ({"getconf": "exit 1"}, "glibc 2.28"),
        ({"getconf": "echo glibc 2.26"}, "glibc 2.28"),
        (
            {f"python3{minor}": "exit 1" for minor in ("", ".11", ".12", ".13", ".14")},
            "3.11 to 3.14",
        ),
    ],
)
def test_run_says_in_one_line_where_it_cannot_work(tmp_path, programs, reason):
    for name, script in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}

    run = shutil.copy(ROOT / "run", tmp_path)
    result = subprocess.run([run, "serve"], env=environment, capture_output=True, text=True)

    (line,) = result.stderr.splitlines()
    assert (result.returncode, reason in line) == (1, True)
