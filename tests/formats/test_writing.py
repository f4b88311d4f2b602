import json

import pytest

from photoapp.base.errors import Unreadable
from photoapp.formats.geometry import Box
from photoapp.formats.metadata import read_metadata
from photoapp.formats.tags import Region
from photoapp.formats.writing import write_names
from tests.formats.files import (
    MARK,
    STORED,
    bag,
    encode,
    exif,
    exiftool,
    find_mark,
    microsoft,
    mwg,
    read,
    scene,
    stored,
    xmp,
)

ANNA = Region('Änna "<&>" 李', MARK)
BEN = Region("Ben", Box(0.6, 0.6, 0.2, 0.2))


def write(folder, *faces):
    return write_names(folder / "a.jpg", (folder / "a.jpg").read_bytes(), faces, (96, 64))


def regions(folder):
    return read_metadata(folder / "a.jpg", (folder / "a.jpg").read_bytes()).regions


@pytest.mark.parametrize("orientation", STORED)
def test_names_come_back_and_exiftool_reads_them(tmp_path, orientation):
    image = stored(scene(), orientation)
    read(tmp_path, encode(image, exif=exif(Orientation=orientation)))
    assert write(tmp_path, ANNA)
    assert regions(tmp_path) == (ANNA,)

    (tags,) = json.loads(exiftool("-json", "-struct", "-validate", "-all", tmp_path / "a.jpg.xmp"))
    (face,) = tags["RegionInfo"]["RegionList"]
    x, y, w, h = find_mark(image)
    assert (tags["Validate"], face["Name"], face["Type"]) == ("OK", ANNA.name, "Face")
    assert [face["Area"][side] for side in "XYWH"] == [x + w / 2, y + h / 2, w, h]
    assert tags["RegionInfo"]["AppliedToDimensions"]["W"] == image.width


@pytest.mark.parametrize("existing", ["", mwg(BEN), mwg(("Rex", MARK), kind="Pet")])
def test_everything_else_in_the_sidecar_stays(tmp_path, existing):
    edits = 'xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" crs:Look="a&#10;b"'
    body = bag("dc:subject", "Beach") + "<!-- kept -->" + existing
    sidecar = tmp_path / "a.xmp"
    read(tmp_path, beside={"a.xmp": b"<?xpacket begin=''?>" + xmp(body, edits)})
    sidecar.chmod(0o640)
    before = json.loads(exiftool("-json", "-struct", "-xmp:all", sidecar))[0]
    write(tmp_path, ANNA)
    after = json.loads(exiftool("-json", "-struct", "-xmp:all", sidecar))[0]

    *kept, added = after.pop("RegionInfo")["RegionList"]
    assert kept == before.pop("RegionInfo", {}).get("RegionList", [])
    assert (added["Name"], after) == (ANNA.name, before)
    assert b"<!-- kept -->" in sidecar.read_bytes() and b"<?xpacket" in sidecar.read_bytes()
    assert sidecar.stat().st_mode & 0o777 == 0o640
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jpg", "a.xmp"]


@pytest.mark.parametrize(("name", "expected"), [("New", ["Ben", "New"]), ("", ["Ben"])])
def test_a_wrong_name_is_replaced_or_removed(tmp_path, name, expected):
    old = [("Old", MARK), BEN]
    read(tmp_path, beside={"a.jpg.xmp": xmp(mwg(*old) + microsoft(*old))})
    write(tmp_path, Region(name, MARK))
    assert [region.name for region in regions(tmp_path)] == expected
    assert b"Old" not in (tmp_path / "a.jpg.xmp").read_bytes()


def test_nothing_is_written_when_nothing_changes(tmp_path):
    read(tmp_path)
    assert not write(tmp_path, Region("", MARK))
    assert not (tmp_path / "a.jpg.xmp").exists()
    assert write(tmp_path, ANNA, BEN)
    assert not write(tmp_path, BEN, ANNA)


def test_a_sidecar_shared_with_another_picture_is_not_used(tmp_path):
    read(tmp_path, beside={"a.xmp": xmp(), "a.png": encode(format="PNG")})
    write(tmp_path, ANNA)
    assert (tmp_path / "a.xmp").read_bytes() == xmp()
    assert regions(tmp_path) == (ANNA,)


def test_a_damaged_sidecar_is_left_as_it_is(tmp_path):
    read(tmp_path, beside={"a.xmp": xmp()[:-30]})
    with pytest.raises(Unreadable, match="left as it is"):
        write(tmp_path, ANNA)
    assert (tmp_path / "a.xmp").read_bytes() == xmp()[:-30]


def test_a_link_is_never_written_through(tmp_path):
    read(tmp_path)
    (tmp_path / "a.jpg.xmp").symlink_to(tmp_path / "a.jpg")
    with pytest.raises(Unreadable, match="link"):
        write(tmp_path, ANNA)
