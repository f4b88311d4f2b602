import json

import pytest

from clustering.types import quiet
from photoapp.accounts.models import Member
from photoapp.base.errors import Refusal
from photoapp.browse import corrections
from photoapp.ingest.sidecars import write_sidecars
from photoapp.library.models import Folder
from photoapp.people import answers, ledger
from tests.formats.files import exif, exiftool, mwg, stored, xmp
from tests.library.archives import (
    LEFT,
    RIGHT,
    faces_in,
    fingerprint,
    name_faces,
    photo_at,
    snapshot,
)
from tests.making import finish_work, import_folder, say

pytestmark = pytest.mark.usefixtures("library")


@pytest.fixture
def root(tmp_path):
    (tmp_path / "photos").mkdir()
    return tmp_path / "photos"


def write():
    return write_sidecars(quiet, Folder.objects.get().pk)


def exiftool_names(sidecar):
    (tags,) = json.loads(exiftool("-json", "-struct", "-RegionInfo", sidecar))
    return [region["Name"] for region in tags["RegionInfo"]["RegionList"]]


def test_names_come_back_on_the_same_faces_in_an_empty_library(root, kindred):
    snapshot(1, 5).save(root / "plain.jpg")
    stored(snapshot(2, 7, backdrop=1), 8).save(root / "phone.jpg", exif=exif(Orientation=8))
    snapshot(3, 9, backdrop=2).rotate(90, expand=True).save(root / "scan.jpg")
    snapshot(4, backdrop=3).save(root / "unnamed.jpg")
    import_folder(root)
    member = Member.objects.create(username="Mum")
    corrections.rotate(member, [photo_at(root / "scan.jpg").pk], quarters=1)
    finish_work()
    for name in ("plain", "phone", "scan"):
        name_faces(root / f"{name}.jpg", f"Zoë {name}", f"李 {name}")
    originals = fingerprint(root)

    assert write() == 3

    assert originals.items() < fingerprint(root).items()
    assert exiftool_names(root / "phone.jpg.xmp") == ["Zoë phone", "李 phone"]
    kindred.run("scan", root)
    centres = {
        face["name"]: [round(face["box"][axis] + face["box"][axis + 2] / 2, 1) for axis in (0, 1)]
        for record in kindred.export()
        for face in record["faces"]
        if face["confirmed"]
    }
    assert centres == {
        **{f"Zoë {name}": [0.2, pytest.approx(0.45, abs=0.06)] for name in ("plain", "phone")},
        **{f"李 {name}": [0.7, pytest.approx(0.45, abs=0.06)] for name in ("plain", "phone")},
        "Zoë scan": [pytest.approx(0.45, abs=0.06), 0.8],
        "李 scan": [pytest.approx(0.45, abs=0.06), 0.3],
    }
    assert "Wrote 0 sidecars" in kindred.run("sidecars").stdout


def test_a_rejected_name_leaves_the_sidecar(root):
    snapshot(1, 5).save(root / "a.jpg")
    (root / "a.xmp").write_bytes(xmp(mwg(("Wrong", LEFT), ("Ben", RIGHT))))
    import_folder(root)
    face = faces_in(root / "a.jpg")[0]
    say(answers.reject, faces=[face], person=face.person, overrule=True)
    write()
    assert exiftool_names(root / "a.xmp") == ["Ben"]


def test_a_sidecar_changed_since_the_scan_is_not_overwritten_and_the_rest_go_on(root):
    for name, backdrop in (("a", 0), ("b", 1)):
        snapshot(1, backdrop=backdrop).save(root / f"{name}.jpg")
        import_folder(root)
        name_faces(root / f"{name}.jpg", "Anna")
    (root / "a.xmp").write_bytes(newer := xmp(mwg(("Newer", LEFT))))
    with pytest.raises(Refusal, match=r"a\.jpg: It has changed"):
        write()
    assert (root / "a.xmp").read_bytes() == newer
    assert exiftool_names(root / "b.jpg.xmp") == ["Anna"]


def test_a_name_undone_after_it_was_written_does_not_come_back(root):
    snapshot(1).save(root / "a.jpg")
    import_folder(root)
    decision = say(answers.move, faces=faces_in(root / "a.jpg"), name="Anna")
    write()
    ledger.undo(decision, None)
    import_folder(root)
    assert not faces_in(root / "a.jpg")[0].confirmed
