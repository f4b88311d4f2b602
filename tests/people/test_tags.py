from datetime import date

import pytest

from photoapp.formats.geometry import Box
from photoapp.people import answers, drawing, ledger
from photoapp.people.models import Decision, Face, Person
from tests.formats.files import mwg, xmp
from tests.library.archives import LEFT, RIGHT, faces_in, name_faces, names_in, photo_at, snapshot
from tests.making import copy_faces, finish_work, import_folder, say

NOWHERE = Box(0.42, 0.75, 0.12, 0.2)


@pytest.fixture
def path(library, tmp_path):
    (tmp_path / "photos").mkdir()
    snapshot(1, 5).save(tmp_path / "photos/a.jpg")
    return tmp_path / "photos/a.jpg"


def tag(path, *regions):
    """Writes the photo's sidecar anew, as another program would, and scans."""
    sidecar = path.with_suffix(".xmp")
    padding = b" " * (sidecar.exists() and sidecar.stat().st_size)
    sidecar.write_bytes(xmp(mwg(*regions)) + padding)
    import_folder(path.parent)


@pytest.mark.parametrize("imported_before", [False, True])
def test_tags_name_the_detected_faces_and_add_the_missed_one(path, imported_before):
    if imported_before:
        import_folder(path.parent)
    for _ in range(2):
        tag(path, ("Anna", LEFT), ("Ben", RIGHT), ("Carl", NOWHERE))
        assert names_in(path) == ["Anna", "Carl", "Ben"]
    assert [face.origin for face in faces_in(path)] == ["detected", "drawn", "detected"]
    assert all(face.vector for face in faces_in(path))
    assert Decision.objects.get().source == "tag"


def test_a_tag_joins_a_face_that_was_drawn_in_kindred(path):
    import_folder(path.parent)
    say(answers.move, faces=[drawing.face_at(photo_at(path), NOWHERE)], name="Carl")
    finish_work()
    tag(path, ("Charles", NOWHERE))
    assert names_in(path) == [None, "Carl", None]


def test_spellings_of_one_name_are_one_person_even_after_a_rename(path):
    tag(path, ("Zoë Day", LEFT))
    say(answers.describe, person=Person.objects.named().get(), name="Gran")
    snapshot(1, backdrop=1).save(other := path.with_name("b.jpg"))
    tag(other, ("ZOE  DAY", LEFT))
    assert names_in(other) == ["Gran"]
    assert Person.objects.named().count() == 1


def test_one_name_twice_in_a_photo(path):
    tag(path, ("Anna", LEFT), ("Anna", RIGHT))
    assert (names_in(path), Person.objects.named().count()) == (["Anna", "Anna"], 1)


def test_a_tag_corrected_in_its_file_is_followed(path):
    for name in ("Anna", "Ben", "Anna"):
        tag(path, (name, LEFT))
        assert names_in(path)[0] == name


def test_a_tag_never_overrides_a_name_given_in_kindred(path):
    import_folder(path.parent)
    name_faces(path, "Anna", "Ben")
    tag(path, ("Ben", LEFT), ("Someone", RIGHT))
    assert (names_in(path), Person.objects.named().count()) == (["Anna", "Ben"], 2)


@pytest.mark.parametrize("answer", ["reject", "dismiss", "undo"])
def test_a_tag_that_was_taken_back_stays_away(path, answer):
    tag(path, ("Anna", LEFT), ("Carl", NOWHERE))
    for face in Face.objects.filter(confirmed=True):
        if answer == "undo":
            ledger.undo(Decision.objects.get(), None)
        else:
            say(answers.ACTIONS[answer], faces=[face], person=face.person, overrule=True)
    tag(path, ("Anna", LEFT), ("Carl", NOWHERE))
    assert not Face.objects.filter(confirmed=True).exists()
    assert Face.objects.count() == 3


def test_a_tag_from_before_someones_birth_is_left_out(path):
    tag(path, ("Anna", LEFT))
    say(answers.describe, person=Person.objects.named().get(), name="Anna", born=date(2000, 1, 1))
    snapshot(1, backdrop=1).save(old := path.with_name("1950-06-01.jpg"))
    tag(old, ("Anna", LEFT))
    assert names_in(old) == [None]


@pytest.mark.parametrize("imported_before", [False, True])
def test_a_tag_spreads_to_the_faces_like_it(library, tmp_path, imported_before):
    root = copy_faces(tmp_path / "photos")
    if imported_before:
        import_folder(root)
    (root / "s2/1.xmp").write_bytes(xmp(mwg(("Anna", (0.1, 0.2, 0.8, 0.7)))))
    import_folder(root)
    anna = Person.objects.named().get()
    assert (anna.size, anna.confirmed_size) == (6, 1)
