"""When two audiences have one picture, neither loses it, its names, or a secret to the other."""

import shutil

import pytest

from photoapp.albums.models import Entry, Favourite
from photoapp.formats.tags import Region
from photoapp.formats.writing import write_names
from photoapp.library.folders import add_folder
from photoapp.library.models import File, Folder, Photo
from photoapp.uploads.privacy import give_up, keep_private
from tests.access.household import content
from tests.access.test_moves import pages, seen_by
from tests.browse.browsing import change
from tests.formats.files import bag, exiftool, xmp
from tests.library.archives import LEFT, SIZE, name_faces, names_in, photo_at, snapshot
from tests.making import finish_work, import_folder, scan_all
from tests.uploads.sending import send


def tag_one(root):
    (root / "2019/Wedding/0.xmp").write_bytes(xmp(bag("dc:subject", "Picnic")))
    return root / "Ben/Wedding"


def rename_bens(root):
    return (root / "Ben").rename(root / "Benjamin") / "Wedding"


def move_the_familys(root):
    (root / "2019").rename(root / "Twenty nineteen")
    return root / "Ben/Wedding"


def move_archive(root):
    add_folder(new := root.rename(root.with_name("new disk")))
    return new / "Ben/Wedding"


def copy_archive(root):
    add_folder(new := shutil.copytree(root, root.with_name("new disk")))
    return new / "Ben/Wedding"


@pytest.mark.parametrize(
    "act", [tag_one, rename_bens, move_the_familys, move_archive, copy_archive]
)
def test_a_folder_and_its_private_copy_are_told_apart(root, as_admin, as_member, act):
    (ours := root / "2019/Wedding").mkdir(parents=True)
    for number in range(3):
        snapshot(backdrop=number).save(ours / f"{number}.jpg")
    import_folder(root)
    keep_private(shutil.copytree(ours, root / "Ben/Wedding"), as_member.user)
    scan_all()

    bens = act(root)
    scan_all()

    assert seen_by(as_admin) == ["0.jpg", "1.jpg", "2.jpg"]
    assert Folder.objects.get(path=str(bens)).owner == as_member.user
    for file in File.objects.filter(status="ok"):
        assert file.photo.private == file.path.parent.parent.name.startswith("Ben")


def test_a_renamed_parent_leaves_the_family_its_own_copy(root, as_admin, as_member):
    (mine := root / "2019/mine").mkdir(parents=True)
    snapshot(1).save(root / "2019/a.jpg")
    snapshot(backdrop=7).save(root / "other.jpg")
    import_folder(root)
    keep_private(mine, as_member.user)
    shutil.copy(root / "2019/a.jpg", mine)
    scan_all()

    mine.parent.rename(root / "Twenty nineteen")
    scan_all()

    assert seen_by(as_admin) == ["a.jpg", "other.jpg"]


def test_a_private_copy_has_the_familys_names(root, as_member):
    snapshot(1).save(root / "a.jpg")
    import_folder(root)
    name_faces(root / "a.jpg", "Gran")
    (mine := root / "mine").mkdir()
    keep_private(mine, as_member.user)

    shutil.copy(root / "a.jpg", mine)
    scan_all()

    assert names_in(mine / "a.jpg") == ["Gran"]


def test_showing_one_private_copy_tells_nothing_of_another(root, as_admin, as_member):
    for name in "AB":
        (root / name).mkdir()
        folder = keep_private(root / name, as_member.user)
    snapshot(1).save(secret := root / "A/Hideaway.jpg")
    write_names(secret, secret.read_bytes(), [Region("Anna", LEFT)], SIZE)
    scan_all()
    shutil.copy(secret, root / "B/copy.jpg")
    scan_all()

    give_up(folder)
    scan_all()

    assert seen_by(as_admin) == ["copy.jpg"]
    assert "Hideaway" not in pages(as_admin)


def test_what_was_said_of_a_photo_follows_it_to_the_familys_twin(as_admin, as_member):
    send(as_admin, content(0), name="ours.jpg")
    finish_work()
    change(as_admin, "trash", [ours := Photo.objects.get()])
    send(as_member, content(0), name="mine.jpg", private=True)
    finish_work()
    mine = File.objects.get(name="mine.jpg")
    name_faces(mine.path, "Gran")
    change(as_member, "favourite", [mine.photo])
    change(as_member, "add", [mine.photo], title="Best")

    as_member.post("/upload/show/", {"photos": File.objects.get(pk=mine.pk).photo_id})
    finish_work()

    assert seen_by(as_admin) == ["ours.jpg"]
    assert names_in(File.objects.get(name="ours.jpg").path) == ["Gran"]
    assert Favourite.objects.get().photo == Entry.objects.get().photo == ours

    as_member.post("/upload/hide/", {"photos": File.objects.get(pk=mine.pk).photo_id})
    finish_work()

    mine.refresh_from_db()
    assert (mine.photo.private, names_in(mine.path)) == (True, ["Gran"])
    assert Favourite.objects.get().photo == Entry.objects.get().photo == mine.photo


def test_a_copy_that_was_shown_captures_no_file_later(root, as_member):
    snapshot(1).save(ours := root / "a.jpg")
    import_folder(root)
    (mine := root / "mine").mkdir()
    folder = keep_private(mine, as_member.user)
    shutil.copy(ours, mine)
    scan_all()
    give_up(folder)

    exiftool("-Subject=Beach", "-o", root / "tagged.jpg", ours)
    scan_all()

    assert not photo_at(root / "tagged.jpg").private
