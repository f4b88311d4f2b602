"""Private stays private whatever happens to the files, and each sees their own files' facts."""

import json
import shutil
from pathlib import Path

import pytest

from clustering.types import quiet
from photoapp.accounts.models import Member
from photoapp.formats.tags import Region
from photoapp.formats.writing import write_names
from photoapp.ingest.planning import plan
from photoapp.ingest.scanning import scan_folder
from photoapp.jobs import tasks
from photoapp.jobs.schedule import stages
from photoapp.library.access import trashed_photos, visible_photos
from photoapp.library.folders import add_folder
from photoapp.library.models import File, Folder, Photo
from photoapp.people.models import Person
from photoapp.uploads.privacy import give_up, keep_private
from tests.formats.files import bag, dng, exiftool, xmp
from tests.library.archives import LEFT, SIZE, name_faces, names_in, photo_at, snapshot
from tests.making import finish_work, import_folder, scan_all
from tests.uploads.sending import picture, send
from tests.videos.clips import live_photo


def seen_by(client):
    return sorted(visible_photos(client.user).values_list("name", flat=True))


def pages(client, *more):
    everywhere = ["/", "/history/", "/people/", "/albums/", "/admin/folders/", "/review/", *more]
    everywhere += [f"/photos/{photo.pk}/" for photo in Photo.objects.all()]
    return "".join(client.get(address, follow=True).text for address in everywhere)


@pytest.fixture
def mine(root, as_member):
    """The member's folder inside the family's, with a named photo and another."""
    (folder := root / "2019/mine").mkdir(parents=True)
    snapshot(backdrop=9).save(root / "ours.jpg")
    snapshot(1).save(folder / "a.jpg")
    snapshot(backdrop=1).save(folder / "b.jpg")
    import_folder(root)
    name_faces(folder / "a.jpg", "Incognito")
    keep_private(folder, as_member.user)
    return folder


def rename_parent(root, mine):
    return mine.parent.rename(root / "Twenty nineteen") / "mine"


def rename_itself(root, mine):
    return mine.rename(mine.with_name("my own"))


def move_archive(root, mine):
    return Path(add_folder(root.rename(root.with_name("new disk"))).path, "2019/mine")


def copy_archive(root, mine):
    return Path(add_folder(shutil.copytree(root, root.with_name("new disk"))).path, "2019/mine")


@pytest.mark.parametrize("move", [rename_parent, rename_itself, move_archive, copy_archive])
def test_a_private_folder_stays_private_wherever_it_goes(root, mine, as_admin, as_member, move):
    snapshot(backdrop=2).save(mine / "unseen.jpg")

    moved = move(root, mine)
    scan_all()
    snapshot(backdrop=3).save(moved / "later.jpg")
    scan_all()
    if move in (move_archive, copy_archive):
        as_admin.post(f"/admin/folders/{Folder.objects.get(path=str(root)).pk}/remove/")

    assert seen_by(as_admin) == ["ours.jpg"]
    assert seen_by(as_member) == ["a.jpg", "b.jpg", "later.jpg", "ours.jpg", "unseen.jpg"]
    assert names_in(moved / "a.jpg") == ["Incognito"]
    listed = as_member.get("/private/").text
    assert str(moved) in listed and (f"{mine}<" in listed) == mine.exists()


@pytest.mark.parametrize("retagged", [False, True])
def test_a_file_that_is_moved_out_waits_for_its_owner(root, mine, as_admin, as_member, retagged):
    moved = (mine / "a.jpg").rename(root / "stray.jpg")
    if retagged:
        exiftool("-overwrite_original", "-Subject=Beach", moved)
    scan_all()
    moved = moved.rename(root / "further.jpg")
    scan_all()
    assert not any(word in pages(as_admin) for word in ("stray", "further", "Incognito"))
    assert "further.jpg" in as_member.get("/private/").text

    chosen = {"file": File.objects.get(name="further.jpg").pk}
    as_admin.post("/private/show/", chosen)
    assert seen_by(as_admin) == ["ours.jpg"]
    as_member.post("/private/show/", chosen)
    moved.rename(root / "shown.jpg")
    scan_all()

    assert (seen_by(as_admin), names_in(root / "shown.jpg")) == (
        ["ours.jpg", "shown.jpg"],
        ["Incognito"],
    )


def test_a_file_that_is_moved_in_becomes_private_with_its_names(root, mine, as_admin):
    snapshot(5, backdrop=4).save(root / "c.jpg")
    scan_all()
    name_faces(root / "c.jpg", "Ben")

    (root / "c.jpg").rename(mine / "c.jpg")
    scan_all()

    assert (seen_by(as_admin), names_in(mine / "c.jpg")) == (["ours.jpg"], ["Ben"])


def test_each_sees_their_own_files_facts(root, mine, as_admin, as_member):
    (root / "ours.xmp").write_bytes(xmp(bag("dc:subject", "Picnic")))
    shutil.copy(root / "ours.jpg", mine / "copy.jpg")
    (mine / "copy.jpg.json").write_text(json.dumps({"description": "Whisper"}))
    (mine / "copy.xmp").write_bytes(xmp(bag("dc:subject", "Hush")))
    (mine / "metadata.json").write_text(json.dumps({"title": "Mumble"}))
    scan_all()

    assert not any(word in pages(as_admin) for word in ("Whisper", "Hush", "Mumble"))
    assert all(word in pages(as_member) for word in ("Whisper", "Hush", "Mumble"))
    assert photo_at(root / "ours.jpg").keywords == ["Picnic"]
    assert as_member.get("/").text.count('class="tile"') == 3

    (mine / "copy.jpg").unlink()
    scan_all()
    assert "Whisper" not in pages(as_admin)
    assert as_member.get("/").text.count('class="tile"') == 3


def test_the_familys_copy_tells_nothing_of_a_tagged_private_file(root, mine, as_admin):
    snapshot(7, backdrop=5).save(secret := mine / "Hideaway.jpg")
    write_names(secret, secret.read_bytes(), [Region("Paramour", LEFT)], SIZE)
    scan_all()
    assert Person.objects.filter(name="Paramour").exists()

    shutil.copy(secret, root / "copy.jpg")
    snapshot(7, backdrop=6).save(root / "another.jpg")
    scan_all()

    assert seen_by(as_admin) == ["another.jpg", "copy.jpg", "ours.jpg"]
    assert not any(word in pages(as_admin) for word in ("Hideaway", "Paramour"))
    assert photo_at(root / "copy.jpg").faces.get().person.size == 2


def test_a_private_upload_leaves_the_familys_photo_in_the_trash(as_member, as_admin):
    send(as_admin, picture(), name="ours.bmp")
    finish_work()
    as_admin.post("/photos/change/", {"action": "trash", "photos": Photo.objects.get().pk})

    send(as_member, picture(), name="mine.bmp", private=True)
    finish_work()

    assert (seen_by(as_admin), seen_by(as_member)) == ([], ["mine.bmp"])
    assert trashed_photos(as_admin.user).get().name == "ours.bmp"


@pytest.mark.parametrize("chosen", ["IMG_1.JPG", "IMG_1.dng", "other name.MOV"])
def test_a_stack_is_hidden_and_shown_as_one(as_member, as_admin, root, chosen):
    live_photo(root)
    (root / "IMG_1.dng").write_bytes(dng(snapshot()))
    for path in sorted(root.iterdir()):
        send(as_member, path.read_bytes(), name=path.name)
    finish_work()
    assert as_member.get("/upload/").text.count('class="tile"') == 1
    records = "/admin/records/library/file/"

    as_member.post("/upload/hide/", {"photos": File.objects.get(name=chosen).photo_id})
    assert (seen_by(as_admin), seen_by(as_member)) == ([], ["IMG_1.JPG"])
    assert not any(word in as_admin.get(records).text for word in ("IMG_1", "other name"))

    as_member.post("/upload/show/", {"photos": File.objects.get(name=chosen).photo_id})
    (photo,) = visible_photos(as_admin.user)
    assert as_admin.get(f"/photos/{photo.pk}/video").status_code == 200
    assert not File.objects.exclude(folder__owner=None)


def flag(path, key, backdrop):
    if not path.exists():
        snapshot(backdrop=backdrop).save(path)
    path.with_name(f"{path.name}.json").write_text(json.dumps({key: True}))


def test_takeouts_flags_are_honoured_once(root, client):
    live_photo(root)
    for number, key in enumerate(("trashed", "archived")):
        flag(root / f"{key}.jpg", key, number)
    flag(root / "IMG_1.JPG", "inLockedFolder", 0)
    import_folder(root)
    assert set(Photo.objects.filter(private=False).values_list("name", flat=True)) == {
        "trashed.jpg",
        "archived.jpg",
    }
    assert photo_at(root / "trashed.jpg").trashed and photo_at(root / "archived.jpg").archived

    client.user = Member.objects.create(username="Mum", role="admin")
    client.force_login(client.user)
    plan()
    assert seen_by(client) == ["IMG_1.JPG", "archived.jpg"]
    client.post("/private/show/", {"file": File.objects.get(name="IMG_1.JPG").pk})
    client.post(
        "/photos/change/", {"action": "restore", "photos": photo_at(root / "trashed.jpg").pk}
    )
    for path in root.glob("*.json"):
        path.write_text(path.read_text() + " ")
    scan_all()

    assert not Photo.objects.filter(private=True).exists()
    assert seen_by(client) == ["IMG_1.JPG", "archived.jpg", "trashed.jpg"]


def test_a_locked_photo_is_for_the_admin_who_added_its_folder(root, as_admin, as_member):
    snapshot().save(root / "late.jpg")
    flag(root / "locked.jpg", "inLockedFolder", 1)
    Member.objects.filter(pk=as_member.user.pk).update(role="admin")
    as_member.post("/admin/folders/", {"path": root})
    scan_all()
    assert seen_by(as_admin) == ["late.jpg"]

    flag(root / "late.jpg", "inLockedFolder", 0)
    scan_all()

    assert (seen_by(as_admin), seen_by(as_member)) == ([], ["late.jpg", "locked.jpg"])


def test_the_import_bar_counts_no_private_file(root, mine, as_admin):
    for number, folder in enumerate((root, mine, mine), 20):
        snapshot(backdrop=number).save(folder / f"{number}.jpg")
    for folder in Folder.objects.all():
        scan_folder(folder, quiet)

    tasks.track(stages()["import"])

    assert "Importing photos: 0 of 1" in as_admin.get("/activity/").text


def test_emptying_a_private_folder_leaves_the_family_its_own(root, mine, as_admin):
    for name in ("a.jpg", "b.jpg"):
        (mine / name).rename(root / name)
    scan_all()

    assert seen_by(as_admin) == ["ours.jpg"]


@pytest.mark.parametrize("move", [rename_parent, rename_itself])
def test_files_that_were_added_unseen_move_with_their_folder(root, mine, as_admin, move):
    for number in range(2, 7):
        snapshot(backdrop=number).save(mine / f"new {number}.jpg")
    move(root, mine)
    scan_all()

    assert seen_by(as_admin) == ["ours.jpg"]


def test_a_private_folder_is_followed_inside_someone_elses(root, mine, as_admin, as_member):
    keep_private(mine.parent, as_admin.user)
    rename_itself(root, mine)
    scan_all()

    assert [seen_by(one) for one in (as_admin, as_member)] == [
        ["ours.jpg"],
        ["a.jpg", "b.jpg", "ours.jpg"],
    ]


def test_a_lock_that_comes_late_takes_the_raw_file_along(root, as_admin, as_member):
    snapshot().save(root / "IMG_1.JPG")
    (root / "IMG_1.dng").write_bytes(dng(snapshot()))
    import_folder(root)

    flag(root / "IMG_1.JPG", "inLockedFolder", 0)
    scan_all()

    assert seen_by(as_member) == []


@pytest.mark.parametrize(("scanned", "copied_back"), [(False, False), (True, False), (True, True)])
def test_giving_up_a_folder_shows_no_file_that_left(root, mine, as_admin, scanned, copied_back):
    stray = (mine / "a.jpg").rename(root / "stray.jpg")
    if scanned:
        scan_all()
    if copied_back:
        shutil.copy(stray, mine / "again.jpg")
        scan_all()

    give_up(Folder.objects.get(path=str(mine)))
    scan_all()

    assert seen_by(as_admin) == ["again.jpg"] * copied_back + ["b.jpg", "ours.jpg"]
    assert "stray" not in pages(as_admin)


def test_the_familys_photo_keeps_no_name_of_a_file_that_went_private(root, mine, as_admin):
    snapshot(2).save(first := root / "surprise.jpg")
    write_names(first, first.read_bytes(), [Region("Anna", LEFT)], SIZE)
    scan_all()
    shutil.copy(first, root / "copy.jpg")
    scan_all()
    for path in list(root.glob("surprise.*")):
        path.rename(mine / path.name)
    scan_all()
    assert seen_by(as_admin) == ["copy.jpg", "ours.jpg"]
    assert "surprise" not in pages(as_admin)


def test_a_moved_files_old_name_is_gone_once_its_folder_turns_private(root, as_admin, as_member):
    snapshot(2).save(first := root / "surprise.jpg")
    shutil.copy(first, root / "copy.jpg")
    import_folder(root)
    (root / "mine").mkdir()
    first.rename(root / "mine/renamed.jpg")
    scan_all()

    keep_private(root / "mine", as_member.user)

    assert "surprise" not in pages(as_admin, "/admin/records/library/file/")
