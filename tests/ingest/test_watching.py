import shutil

import pytest

from benchmarks.harness.services import wait_until
from photoapp.ingest import watching
from photoapp.jobs.models import Job
from photoapp.library.fields import unescaped
from photoapp.library.folders import add_folder
from tests.formats.files import encode


@pytest.fixture
def next_scan(root, monkeypatch):
    """Waits for the root's watch to ask for a scan, and returns of which part."""
    monkeypatch.setattr(watching, "SETTLE_SECONDS", 0.3)
    (root / "a/deep").mkdir(parents=True)
    (root / "@eaDir").mkdir()
    watch = watching.RootWatch(add_folder(root))

    def wait():
        job = wait_until(lambda: watch.tick() or Job.objects.first(), seconds=20)
        job.delete()
        return unescaped(job.options["within"])

    assert wait() == ""
    yield wait
    watch.stop()


def test_only_the_part_that_changed_is_scanned(root, next_scan):
    for name in ("@eaDir/thumb.jpg", "notes.txt", "a/deep/new.jpg"):
        (root / name).write_bytes(encode())
    assert next_scan() == str(root / "a/deep")

    (root / "a/deep/new.jpg").read_bytes()
    (root / "a/deep").rename(root / "a/renamed")
    assert next_scan() == str(root / "a")


def test_a_root_that_returns_is_scanned_and_watched_again(root, next_scan):
    away = root.rename(root.with_name("away"))
    assert next_scan() == ""
    shutil.copytree(away, root)
    assert next_scan() == ""
    (root / "a/new.jpg").write_bytes(encode())
    assert next_scan() == str(root / "a")
