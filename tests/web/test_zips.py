import os
import shutil
import subprocess
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest

from photoapp.web.zips import STORED_BLOCK, Changed, ZippedFile, zip_length, zipped

DATE = datetime(2019, 6, 14, 17, 30, 58)
ARCHIVES = {
    "small": {"Zoë 写真.jpg": 1, "empty": 0, "one block": STORED_BLOCK, "more": STORED_BLOCK + 1},
    "many": {f"{number}.jpg": 1 for number in range(2**16 + 1)},
    "large": {"long.mp4": 2**32 + 1, "after.jpg": 10},
}


def zeros(name, size, stated=None):
    def read(block):
        return (bytes(min(block, size - start)) for start in range(0, size, block))

    return ZippedFile(name, DATE, size if stated is None else stated, read)


@pytest.fixture(scope="module", params=ARCHIVES)
def archive(request, tmp_path_factory):
    sizes, path = ARCHIVES[request.param], tmp_path_factory.mktemp("zips") / "photos.zip"
    members = [zeros(name, size) for name, size in sizes.items()]
    with path.open("wb") as file:
        for piece in zipped(members):
            # The zeros are left as holes, which spares most of the disk.
            kept = piece[:5] if len(piece) > STORED_BLOCK else piece
            file.write(kept)
            file.seek(len(piece) - len(kept), os.SEEK_CUR)
    assert path.stat().st_size == zip_length(members)
    yield path, sizes
    path.unlink()


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"needs {program} on the PATH")
    return subprocess.check_output([program, *arguments], encoding="utf-8")


def test_python_reads_it(archive):
    path, sizes = archive
    with ZipFile(path) as opened:
        assert opened.testzip() is None
        assert {each.filename: each.file_size for each in opened.infolist()} == sizes
        assert datetime(*opened.infolist()[0].date_time) == DATE


def test_java_reads_it_as_a_stream(archive):
    path, sizes = archive
    listed = run("java", Path(__file__).with_name("Unzip.java"), path)
    assert listed.splitlines() == [f"{size} {name}" for name, size in sizes.items()]


def test_unzip_finds_no_error(archive):
    assert run("unzip", "-tq", archive[0]).startswith("No errors")


@pytest.mark.parametrize("size", [0, STORED_BLOCK, STORED_BLOCK + 2, 3 * STORED_BLOCK])
def test_a_file_of_another_size_than_stated_is_not_passed_off_as_whole(size):
    with pytest.raises(Changed):
        list(zipped([zeros("a.jpg", size, stated=STORED_BLOCK + 1)]))
