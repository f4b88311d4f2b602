from datetime import datetime

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from PIL import Image

from photoapp.library.models import Photo
from photoapp.library.paging import OLDEST_FIRST
from photoapp.library.renditions import preview, thumbnail
from photoapp.people import answers
from tests.browse.browsing import page_of, read
from tests.formats.files import exiftool
from tests.library.archives import faces_in, fingerprint, names_in, photo_at, snapshot
from tests.making import finish_work, import_folder, make_photo, say


def post(client, view, photos, **fields):
    """Returns the message that the next page shows."""
    response = client.post(reverse(view), {"photos": [photo.pk for photo in photos], **fields})
    return list(get_messages(response.wsgi_request))[-1]


def dates():
    return [photo.taken.isoformat(" ", "minutes") for photo in Photo.objects.order_by("pk")]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ["1954-08-14 09:30", "1954-08-14 09:30"]),
        ({"clock": "00:00"}, ["1954-08-14 00:00", "1954-08-14 00:00"]),
        ({"clock": "10:30", "shift": "on"}, ["1954-08-14 10:30", "1954-08-16 09:00"]),
    ],
)
def test_dates_are_corrected_in_bulk_and_undone(as_member, fields, expected):
    times = datetime(2020, 1, 1, 9, 30), datetime(2020, 1, 3, 8)
    from_tags = {"taken_source": "exif", "utc_offset": 60}
    photos = [make_photo(name=f"{taken.day}.jpg", taken=taken, **from_tags) for taken in times]
    before = list(Photo.objects.order_by("pk").values())

    message = post(as_member, "correct", photos, day="1954-08-14", **fields)
    assert (dates(), str(message)) == (expected, "Changed the date of 2 photos.")

    as_member.post(message.extra_tags)
    assert list(Photo.objects.order_by("pk").values()) == before


@pytest.mark.parametrize(
    ("clock", "times"),
    [
        ("", ["09:00:00", "17:00:00", "17:00:01", "17:00:01", "18:00:00"]),
        ("12:00", ["12:00:00", "12:00:01", "12:00:02", "12:00:02", "12:00:03"]),
        ("23:59:59", ["23:59:56", "23:59:57", "23:59:58", "23:59:58", "23:59:59"]),
    ],
)
def test_scans_of_two_days_keep_their_order_on_one(as_member, clock, times):
    # They were imported in another order than they were scanned in, and two share their second.
    scanned = [(2, 18), (2, 8), (2, 8), (1, 17), (1, 9)]
    e, c, d, b, a = scans = [make_photo(taken=datetime(2020, 1, *at)) for at in scanned]
    post(as_member, "correct", scans, day="1954-08-14", clock=clock)
    redated = list(OLDEST_FIRST.sort(Photo.objects.all()))
    assert redated == [a, b, c, d, e]
    assert [str(photo.taken) for photo in redated] == [f"1954-08-14 {time}" for time in times]


@pytest.mark.parametrize("day", ["", "01/02/1984", "1984-02-30", "0084-02-01", "9999-12-31"])
def test_a_date_that_cannot_be_changes_nothing(as_member, day):
    photos = [make_photo(), make_photo(taken=datetime(2021, 1, 1))]
    before = dates()
    message = post(as_member, "correct", photos, day=day, shift="on")
    assert (dates(), message.extra_tags or "") == (before, "")


def test_undo_spares_what_was_changed_again(as_member):
    first, second = make_photo(caption="Old"), make_photo(caption="Old")
    message = post(as_member, "correct", [first, second], caption="Both")
    post(as_member, "correct", [second], caption="Zoe\u0308\r\n<b>")
    as_member.post(message.extra_tags)
    assert [photo.caption for photo in Photo.objects.order_by("pk")] == ["Old", "Zoë\n<b>"]


def test_undo_says_so_if_it_leaves_anything_as_it_is(as_member):
    first, second = make_photo(), make_photo()
    both = post(as_member, "rotate", [first, second], quarters=1)
    again = post(as_member, "rotate", [second], quarters=1)
    post(as_member, "rotate", [second], quarters=1)

    def undo(message):
        return str(list(as_member.post(message.extra_tags, follow=True).context["messages"])[-1])

    assert undo(again) == "That has been changed again since, and stays as it is now."
    assert undo(both) == "Undone: Rotated 2 photos. What has been changed again since stays."


def test_a_date_and_a_caption_are_saved_together_and_undone_apart(as_member):
    first, second = make_photo(caption="Old"), make_photo(caption="Old")
    message = post(as_member, "correct", [first, second], day="1954-08-14", caption="Both")
    assert str(message) == "Changed the date and caption of 2 photos."
    post(as_member, "correct", [second], caption="Again")
    assert dates() == ["1954-08-14 00:00"] * 2

    as_member.post(message.extra_tags)
    assert dates() == ["2020-06-01 00:00"] * 2
    assert [photo.caption for photo in Photo.objects.order_by("pk")] == ["Old", "Again"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ({"caption": ""}, {"caption": "", "taken_source": "exif", "utc_offset": 60}),
        ({"day": "1954-08-14"}, {"caption_corrected": False, "taken_source": "user"}),
    ],
)
def test_the_viewers_form_corrects_only_what_was_changed(as_member, typed, kept):
    photo = make_photo(caption="Two\nlines", taken_source="exif", utc_offset=60)
    (form,) = read(as_member, page_of(photo)).xpath("//dialog[@id='corrections']/form")
    as_member.post(form.action, dict(form.form_values()) | typed)
    assert Photo.objects.values(*kept).get() == kept


def test_only_editors_correct_and_only_what_they_see(as_member, as_viewer, as_admin):
    shown, hidden = make_photo(), make_photo(private=True)
    assert as_viewer.post(reverse("correct"), {"photos": shown.pk}).status_code == 403
    message = post(as_member, "correct", [shown, hidden], caption="New")
    assert list(Photo.objects.filter(caption="New")) == [shown]
    assert as_admin.post(message.extra_tags).status_code == 404


def test_corrections_outlast_a_retag(as_member, root, couple):
    post(as_member, "correct", [photo_at(couple)], day="1954-08-14")
    post(as_member, "correct", [photo_at(couple)], remove_captions="on")
    exiftool("-overwrite_original", "-Description=File", "-AllDates=2001:01:01 10:00:00", couple)
    import_folder(root)
    photo = photo_at(couple)
    assert (photo.taken.year, photo.taken_source, photo.caption) == (1954, "user", "")


def test_rotating_turns_the_faces_and_the_pictures_but_not_the_file(as_member, root, couple):
    files, (anna, _) = fingerprint(root), faces_in(couple)
    message = post(as_member, "rotate", [photo_at(couple)], quarters=1)
    finish_work()

    photo, turned = photo_at(couple), photo_at(couple).faces.get(pk=anna.pk)
    assert Image.open(thumbnail(photo)).size == (240, 360)
    assert Image.open(preview(photo)).size == (photo.width, photo.height) == (320, 480)
    assert turned.box == pytest.approx((1 - anna.y - anna.h, anna.x, anna.h, anna.w), abs=0.04)

    as_member.post(message.extra_tags)
    finish_work()
    assert (photo_at(couple).width, names_in(couple)) == (480, ["Anna", "Ben"])
    assert fingerprint(root) == files


def test_a_sideways_scan_yields_its_faces_and_keeps_their_names_once_upright(as_member, root):
    snapshot(1, 5).rotate(90, expand=True).save(scan := root / "scan.jpg")
    import_folder(root)
    assert [round(face.y + face.h / 2, 1) for face in photo_at(scan).faces.order_by("y")] == [
        0.3,
        0.8,
    ]
    say(answers.move, faces=[photo_at(scan).faces.latest("y")], name="Anna")
    post(as_member, "rotate", [photo_at(scan)], quarters=1)
    finish_work()
    assert names_in(scan) == ["Anna", None]

    # The same turn, made later in the file itself, must not add up.
    exiftool("-overwrite_original", "-Orientation#=6", scan)
    import_folder(root)
    assert [(photo.width, photo.turns) for photo in Photo.objects.all()] == [(480, 0)]
    assert names_in(scan) == ["Anna", None]
