from datetime import date, datetime, timedelta

import pytest
from django.utils import timezone

from benchmarks.harness.product import ROOT
from benchmarks.made_up_library import build_library
from benchmarks.page_timing import addresses, visit
from photoapp.browse import grid
from photoapp.browse.templatetags.photos import SHAPES
from photoapp.library.access import trashed_photos
from photoapp.people import answers
from photoapp.uploads.layout import root_for
from tests.browse.browsing import make_album, make_person, make_photos, page_of, read, tiles
from tests.making import make_face, make_photo, say


@pytest.mark.parametrize("order", ["newest", "oldest", "arranged"])
def test_scrolling_either_way_meets_every_photo_once(as_viewer, monkeypatch, order):
    monkeypatch.setattr(grid, "STRETCH", 4)
    # Many share a second, as bursts and scans do.
    moments = [datetime(999, 1, 1) + timedelta(days=number * 7 % 4) for number in range(14)]
    photos = [make_photo(name=str(n), taken=taken) for n, taken in enumerate(moments)]
    album = make_album(photos, order=order)
    if order != "arranged":
        photos.sort(key=lambda photo: (photo.taken, photo.pk), reverse=order == "newest")

    def scroll(side, place):
        met = []
        while True:
            page = read(as_viewer, "/photos/more/", **{"in": f"album:{album.pk}", side: place})
            met += page.xpath("//@data-place")[:: 1 if side == "after" else -1]
            if not page.xpath(f"//@data-{side}"):
                return met
            place = met[-1]

    down = scroll("after", "")
    assert [int(place.split("-")[1]) for place in down] == [photo.pk for photo in photos]
    assert scroll("before", down[-1]) == down[-2::-1]


def test_the_scrubber_opens_each_month_at_its_start(as_viewer):
    for name in ("2020-06-01", "2020-06-30", "2019-01-05", "1950-03-03"):
        make_photo(name=name, taken=datetime.fromisoformat(name))
    make_photo(taken=datetime(2005, 1, 1), private=True)
    make_photo(taken=datetime(2006, 1, 1), archived=True)

    opened = {
        month.text: read(as_viewer, "/", at=month.get("data-start")).xpath("//*[@data-opens]//@alt")
        for month in read(as_viewer, "/photos/months/").xpath("//li")
    }
    assert opened == {
        "June 2020": ["2020-06-30"],
        "January 2019": ["2019-01-05"],
        "March 1950": ["1950-03-03"],
    }


@pytest.mark.parametrize(
    "address",
    [
        *("/?at=soon", "/?at=20201340000000-1", "/photos/more/?in=album:x"),
        *("/photos/more/?in=folder:1", "/photos/months/?in=nowhere"),
    ],
)
def test_a_mangled_address_is_not_found(as_viewer, address):
    assert as_viewer.get(address).status_code == 404


def test_the_viewer_steps_within_where_it_was_opened(as_viewer):
    a, _, c, _, e = make_photos("abcde")
    album = make_album([e, c, a], order="arranged")
    person = make_person("Anna", [a, c])

    def neighbours(address):
        (link,) = read(as_viewer, address).xpath("//a[img/@alt='c']/@href")
        steps = read(as_viewer, link).xpath("//a[@rel]/@href")
        return [
            read(as_viewer, step).xpath("string(//*[@class='picture']//@alt)") for step in steps
        ]

    assert neighbours("/") == ["d", "b"]
    assert neighbours(page_of(album)) == ["e", "a"]
    assert neighbours(page_of(person)) == neighbours("/search/?q=anna") == ["a"]


def test_a_persons_page_shows_ages_suggestions_and_company(as_viewer):
    a, b, c = make_photos("abc")
    clip = make_photo(name="clip", kind="video", duration=75, taken=datetime(2021, 1, 1))
    secret = make_photo(private=True)
    anna = make_person("Anna", [a, b, secret], born=date(2015, 6, 2))
    make_face(clip, person=anna, start=12.5)
    make_person("Grandpa", [a, b, c, secret])
    make_person("Secret friend", [secret])

    links = read(as_viewer, page_of(anna)).xpath("//*[@class='tile']/a")
    marks = [" ".join(link.text_content().split()) for link in links]
    assert marks == ["5 years 1:15 Suggested", "5 years", "4 years"]
    assert links[0].get("href").endswith("#t=12.5")
    (company,) = read(as_viewer, f"/people/{anna.pk}/companions/").xpath("//a")
    assert company.text_content().split() == ["Grandpa", "2", "photos", "together"]
    assert tiles(as_viewer, company.get("href")) == ["b", "a"]


def test_a_merged_persons_address_leads_to_whom_they_became(as_viewer):
    people = [make_person(photo.name, [photo]) for photo in make_photos("ab")]
    say(answers.merge, person=people[0], other=people[1])
    assert [tiles(as_viewer, page_of(person)) for person in people] == [["b", "a"]] * 2


def test_queries_do_not_grow_with_what_is_shown(as_member, monkeypatch):
    pages = addresses(build_library(200))

    def queries():
        return {page: visit(as_member, address).queries for page, address in pages.items()}

    many = queries()
    monkeypatch.setattr(grid, "STRETCH", 2)
    assert queries() == many
    assert max(many.values()) <= 20


def test_every_shape_has_its_rule():
    rules = (ROOT / "static/browse/tiles.css").read_text()
    for width, height in SHAPES:
        assert f'"{width}:{height}"] {{ --shape: {round(width / height, 4):g}; }}' in rules


def test_a_viewer_is_not_shown_the_trash(as_viewer):
    photo = make_photo(trashed=timezone.now())
    for address in ("/albums/trash/", "/photos/more/?in=trash"):
        assert as_viewer.get(address).status_code == 403
    assert as_viewer.get(f"{page_of(photo)}?in=").status_code == 404
    assert not trashed_photos(as_viewer.user)
    assert "Trash" not in as_viewer.get("/albums/").text


def test_folders_of_uploads_are_called_after_their_member(as_member):
    roots = [root_for(as_member.user, private=private) for private in (False, True)]
    titles = [
        read(as_member, f"/albums/folders/{root.pk}/").xpath("string(//h1)") for root in roots
    ]
    assert titles == ["Uncle’s uploads", "Uncle’s private uploads"]


@pytest.mark.parametrize(("seconds", "shown"), [(0.4, "0:01"), (75.5, "1:15")])
def test_a_videos_tile_gives_its_length(as_viewer, seconds, shown):
    make_photo(kind="video", duration=seconds)
    assert read(as_viewer, "/").xpath("normalize-space(//*[@class='marks'])") == shown


def test_the_records_of_photos_and_people_lead_to_their_pages(as_admin):
    photo = make_photo()
    for subject in (photo, make_person("Anna", [photo])):
        record = f"/admin/records/{subject._meta.label_lower.replace('.', '/')}/{subject.pk}/"
        assert read(as_admin, record).xpath("//a[@class='viewsitelink']/@href") == [
            page_of(subject)
        ]
