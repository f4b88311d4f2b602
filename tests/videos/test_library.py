"""Videos in the library: imported, searched, answered about and played."""

import errno
import io
import shutil
import struct
from functools import partial

import numpy as np
import pytest
from django.conf import settings
from PIL import Image

from benchmarks.harness.samples import reference
from benchmarks.working import finish_stages
from clustering.types import quiet
from photoapp.formats.companions import other_view
from photoapp.formats.video import encoding
from photoapp.ingest.planning import plan
from photoapp.jobs import schedule, shifts, tasks
from photoapp.jobs.claims import MAX_ATTEMPTS
from photoapp.jobs.schedule import stages
from photoapp.library.access import visible_photos
from photoapp.library.models import IMPORT_STAGE, File, Photo, queue_reading
from photoapp.maintenance import export
from photoapp.people import answers
from photoapp.people.face_models import TRACKS_STAGE, choose
from photoapp.people.grouping.arrivals import group
from photoapp.people.grouping.snapshot import take_snapshot
from photoapp.people.models import Face, comparable_faces
from photoapp.videos.copying import COPY_STAGE, copy_path
from photoapp.videos.models import Clip
from tests.making import copy_faces, due_stages, finish_work, import_folder, say
from tests.videos.clips import import_with_videos, live_photo, ramp, shot, side_by_side, write


@pytest.fixture
def root(library, tmp_path):
    (tmp_path / "family").mkdir()
    return tmp_path / "family"


def party(root, name="party.mp4", **options):
    """Two people, a cut, and the second of them alone."""
    return write(root / name, [*shot(2, 4, 3), *shot(2, 3, backdrop=1)], **options)


def tracks():
    return list(Face.objects.exclude(start=None).order_by("start", "x"))


def name(face, who):
    say(answers.move, faces=[face], name=who)


def body(response):
    return b"".join(response.streaming_content)


def test_a_video_appears_at_once_and_its_people_join_their_photos(root, as_viewer):
    copy_faces(root, people=(4, 3), pictures=range(2, 6))
    party(root)
    import_folder(root)
    video = Photo.objects.get(kind="video")
    assert (video.width, video.height, video.duration) == (320, 176, 4)
    assert as_viewer.get(f"/photos/{video.pk}/thumbnail.jpg").status_code == 200
    assert tracks() == [] and due_stages() == [TRACKS_STAGE]

    finish_stages(TRACKS_STAGE)
    group(quiet)
    assert due_stages() == []
    records = {record["path"].removeprefix(f"{root}/"): record for record in export.records()}
    second, third = (records[f"s{person}/2.pgm"]["faces"][0]["group"] for person in (4, 3))
    seen = [(face["group"], *map(round, face["seconds"])) for face in records["party.mp4"]["faces"]]
    assert None not in (second, third)
    assert seen == [(second, 0, 2), (third, 0, 2), (third, 2, 4)]


def test_only_tracks_that_share_frames_are_presumed_to_differ(root):
    party(root)
    import_with_videos(root)
    snapshot = take_snapshot(comparable_faces())
    [together] = snapshot.constraints.presumed_different
    assert set(snapshot.ids[together]) == {face.pk for face in tracks()[:2]}


def test_a_long_video_counts_as_a_few_photos(root):
    write(root / "long.mp4", [frame for cut in range(7) for frame in shot(1, 4, backdrop=cut)])
    import_with_videos(root)
    assert len(tracks()) >= 6
    assert sum(face.quality >= 0.3 for face in tracks()) == 3
    assert len({face.person_id for face in tracks()}) == 1 and tracks()[0].person_id


def test_portraits_are_made_again_from_the_right_frames(root, as_viewer):
    party(root)
    import_with_videos(root)
    face = tracks()[2]
    addresses = [face.portrait_url, f"/faces/{face.pk}/glimpses/1.jpg"]
    before = [body(as_viewer.get(address)) for address in addresses]
    shutil.rmtree(settings.HOME / "renditions")
    assert [body(as_viewer.get(address)) for address in addresses] == before
    assert as_viewer.get(f"/faces/{face.pk}/frame.jpg").status_code == 200
    assert as_viewer.get(f"/faces/{face.pk}/glimpses/9.jpg").status_code == 404


@pytest.mark.parametrize("change", ["models", "retagged", "turned", "moved"])
def test_answers_about_tracks_outlast(change, root, settings):
    path = party(root)
    import_with_videos(root)
    anna, ben, _ = tracks()
    name(anna, "Anna")
    name(ben, "Ben")
    if change == "models":
        settings.FACE_MODELS = str(reference("models"))
        choose("sface")
    elif change == "retagged":
        party(root, tags={"description": "Birthday"})
    elif change == "turned":
        party(root, prepare=lambda stream: stream.set_display_rotation(0, True))
    else:
        path.rename(root / "elsewhere.mp4")
    import_with_videos(root)

    assert Photo.objects.count() == 1 and len(tracks()) == 3
    named = [(face.pk, face.person.name) for face in tracks() if face.confirmed]
    assert named == [(anna.pk, "Anna"), (ben.pk, "Ben")][:: -1 if change == "turned" else 1]
    assert {face.model for face in tracks()} == {"sface" if change == "models" else "builtin"}


def test_another_video_under_an_old_name_inherits_nothing(root):
    party(root)
    import_with_videos(root)
    name(tracks()[0], "Anna")
    write(root / "party.mp4", shot(2, 5, backdrop=5))
    import_with_videos(root)
    [record] = export.records()
    assert [face["confirmed"] for face in record["faces"]] == [False]


def test_work_gives_way_to_photos_and_goes_on_where_it_stopped(root, monkeypatch):
    monkeypatch.setattr(schedule, "CHECK_SECONDS", 0)
    party(root, "party.mkv")
    import_folder(root)
    plan()
    with monkeypatch.context() as photos_arrive:
        # Each stage starts on the video, and then hears of the photos.
        for name in (TRACKS_STAGE, COPY_STAGE):
            photos_arrive.setattr(tasks, "is_importing", partial(next, iter([False]), True))
            shifts.work_shift(stages()[name])
    queue_reading(File.objects.values_list("pk", flat=True))
    assert due_stages() == []
    early = {face.pk for face in tracks()}
    assert 0 < tasks.of(TRACKS_STAGE).get().reached < 1 and len(early) == 2
    assert not copy_path(Photo.objects.get()).exists()

    finish_stages(IMPORT_STAGE, TRACKS_STAGE, COPY_STAGE)
    assert early < {face.pk for face in tracks()} and len(tracks()) == 5
    assert [path.name for path in settings.HOME.rglob("*-copy*")] == [
        copy_path(Photo.objects.get()).name
    ]
    assert due_stages() == []


def test_a_video_that_kills_workers_is_set_aside(root, as_viewer):
    party(root, "deadly.mkv")
    write(root / "good.mp4", shot(5, 4))
    import_folder(root)
    deadly = Clip.objects.filter(photo__name="deadly.mkv")
    for name in due_stages():
        tasks.of(name).filter(subject=deadly.get().pk).update(attempts=MAX_ATTEMPTS)
    finish_stages(TRACKS_STAGE)
    finish_stages(COPY_STAGE)
    assert "crashed" in File.objects.get(name="deadly.mkv").reason
    assert [face.photo.name for face in tracks()] == ["good.mp4"]
    assert as_viewer.get(f"/photos/{deadly.get().pk}/video?state").json()["failed"]
    assert due_stages() == []


def test_a_video_that_is_out_of_reach_waits(root, tmp_path):
    party(root)
    import_folder(root)
    root.rename(tmp_path / "unplugged")
    finish_stages(TRACKS_STAGE)
    assert due_stages() == [] and tracks() == []
    (tmp_path / "unplugged").rename(root)
    import_with_videos(root)
    assert len(tracks()) == 3


def test_a_full_disk_is_not_blamed_on_a_video(root, monkeypatch):
    def fill(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    party(root)
    import_folder(root)
    monkeypatch.setattr(Image.Image, "save", fill)
    finish_stages(TRACKS_STAGE)
    assert tasks.of(TRACKS_STAGE).get().state == "paused"
    write(root / "new.mp4", ramp())
    with pytest.raises(OSError, match="No space"):
        import_folder(root)
    assert not File.objects.exclude(reason="").exists()


def test_content_decides_what_a_file_is(root):
    write(root / "a.mp4", ramp()).rename(root / "video.jpg")
    Image.new("RGB", (40, 30)).save(root / "photo.mp4", "JPEG")
    (root / "broken.mov").write_bytes(b"\0" * 100)
    import_with_videos(root)
    kinds = [(record["status"], record["kind"]) for record in export.records()]
    assert kinds == [("unreadable", None), ("ok", "photo"), ("ok", "video")]


def test_marking_stereo_counts_each_person_once_and_keeps_names(root, as_member, as_viewer):
    write(root / "3d.mp4", side_by_side(2, 4, 3))
    import_with_videos(root)
    assert len(tracks()) == 4
    ben = tracks()[3]
    name(ben, "Ben")
    address = f"/photos/{ben.photo_id}/stereo/"
    assert as_viewer.post(address, {"layout": "sides"}).status_code == 403
    assert as_member.post(address, {"layout": "diagonal"}).status_code == 400

    as_member.post(address, {"layout": "sides"})
    assert due_stages() == [TRACKS_STAGE, COPY_STAGE]
    finish_stages(TRACKS_STAGE)
    assert [face.pk == ben.pk and face.confirmed for face in tracks()] == [False, True]
    assert Photo.objects.get().width == 320

    as_member.post(f"{address}?layout=")
    finish_stages(TRACKS_STAGE)
    assert [face.confirmed for face in tracks()] == [False, True, False, False]
    assert due_stages() == []


def mpo(views, kind):
    saved = io.BytesIO()
    views[0].save(saved, "MPO", save_all=True, append_images=views[1:], quality=95)
    data = bytearray(saved.getvalue())
    first = Image.open(saved).mpinfo[0xB002][0]
    second_entry = data.index(struct.pack("<LL", 0x030000, first["Size"])) + 16
    struct.pack_into("<L", data, second_entry, kind)
    return bytes(data)


def test_a_stereo_photo_is_described_by_both_views_and_a_preview_is_no_view(root):
    views = [Image.fromarray(next(shot(1, 4, 3, shift=shift))) for shift in (0, 7)]
    kinds = {"stereo.mpo": 0x020002, "preview.jpg": 0x010001, "gain-map.jpg": 0}
    for file_name, kind in kinds.items():
        (root / file_name).write_bytes(mpo(views, kind))
    assert [bool(other_view((root / each).read_bytes())) for each in kinds] == [True, False, False]
    import_folder(root)
    faces = (Face.objects.filter(photo__name=each).order_by("x") for each in kinds)
    stereo, preview, gain_map = (
        np.array([np.frombuffer(face.vector, np.float32) for face in each]) for each in faces
    )
    assert len(stereo) == 2 and np.array_equal(preview, gain_map)
    assert all(0.9 < cosine < 0.99999 for cosine in (stereo * preview).sum(axis=1))


@pytest.mark.parametrize("late", ["IMG_1.JPG", "other name.MOV"])
def test_a_live_photo_is_one_item_that_plays(root, tmp_path, as_viewer, late):
    live_photo(root)
    (root / late).rename(tmp_path / late)
    import_folder(root)
    (tmp_path / late).rename(root / late)
    import_folder(root)
    [photo] = visible_photos(as_viewer.user)
    assert photo.name == "IMG_1.JPG" and due_stages() == []
    played = body(as_viewer.get(f"/photos/{photo.pk}/video"))
    assert played == (root / "other name.MOV").read_bytes()


def test_a_motion_photo_plays_once_its_copy_is_made(root, tmp_path, as_viewer):
    path = root / "PXL_1.MP.jpg"
    Image.new("RGB", (64, 48), "red").save(path)
    path.write_bytes(path.read_bytes() + write(tmp_path / "clip.mp4", ramp()).read_bytes())
    import_folder(root)
    address = f"/photos/{Photo.objects.get(kind='photo').pk}/video"
    assert as_viewer.get(address).status_code == 409
    finish_stages(COPY_STAGE)
    assert as_viewer.get(f"{address}?state").json()["ready"]
    assert body(as_viewer.get(address))[4:8] == b"ftyp"

    Image.new("RGB", (64, 48), "red").save(path)
    import_folder(root)
    assert as_viewer.get(address).status_code == 404


def test_an_awaited_copy_goes_first_and_a_lost_one_is_made_again(root, as_viewer):
    write(root / "a.avi", ramp(), "mpeg4")
    import_folder(root)
    finish_stages(COPY_STAGE)
    video = Photo.objects.get()
    copy_path(video).unlink()
    queue_reading(File.objects.values_list("pk", flat=True))
    assert not as_viewer.get(f"/photos/{video.pk}/video?state").json()["ready"]
    assert due_stages() == [COPY_STAGE]
    finish_stages(COPY_STAGE)
    assert copy_path(video).exists()
    finish_work()


def test_playing_needs_a_login_and_a_right_to_see(root, client, as_viewer):
    party(root)
    import_with_videos(root)
    face = tracks()[0]
    addresses = [f"/photos/{face.photo_id}/video{query}" for query in ("", "?original", "?state")]
    addresses += [f"/faces/{face.pk}/{ending}" for ending in ("glimpses/0.jpg", "frame.jpg")]
    assert {client.get(address).status_code for address in addresses} == {302}
    assert {as_viewer.get(address).status_code for address in addresses} == {200}
    Photo.objects.update(private=True)
    assert {as_viewer.get(address).status_code for address in addresses} == {404}


def test_a_copy_whose_task_is_taken_away_leaves_nothing(root, monkeypatch):
    write(root / "a.avi", ramp(), "mpeg4")
    import_folder(root)
    encode = encoding.encode_part

    def encode_while_it_is_trashed(*arguments):
        tasks.of(COPY_STAGE).delete()
        return encode(*arguments)

    monkeypatch.setattr(encoding, "encode_part", encode_while_it_is_trashed)
    finish_stages(COPY_STAGE)

    assert not list(settings.HOME.rglob("*-copy*"))


def test_a_player_does_not_wake_a_copy_that_a_full_disk_paused(root, as_viewer):
    write(root / "a.avi", ramp(), "mpeg4")
    import_folder(root)
    tasks.of(COPY_STAGE).update(state="paused")

    assert as_viewer.get(f"/photos/{Photo.objects.get().pk}/video?state").json()["failed"]
    assert COPY_STAGE not in due_stages()
