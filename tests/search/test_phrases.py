"""What somebody wrote is found as they wrote it, and what somebody chose means only that."""

import json
from datetime import datetime
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from benchmarks.working import finish_stages
from photoapp.albums.models import Album
from photoapp.browse import grid
from photoapp.library.models import File, Photo
from photoapp.management import base
from photoapp.search.indexing import INDEX_STAGE
from photoapp.sharing.contents import shared_photos
from photoapp.sharing.models import ShareLink
from tests.browse.browsing import make_album, make_person, page_of, read, tiles
from tests.making import make_photo

YORK, NEW_YORK = {"lat": 53.959, "lon": -1.082}, {"lat": 40.713, "lon": -74.006}
ROME = {"lat": 41.893, "lon": 12.483}
LONG_AGO = datetime(1970, 1, 1)
LONG = "Not the first time that Grandpa and the others went out on the lake without any oars at all"
PHRASES = [
    *("Movie night", "Class of 1985", "Grandpa on his boat", "March for peace", "Not amused"),
    *("Été without Zoë", "Lake - day 2", "31 June", "The", "Favourites", "To be or not", LONG),
]


def move(photo, directory, name=None):
    file = photo.files.get()
    File.objects.filter(pk=file.pk).update(
        directory=f"{file.folder.path}/{directory}", name=name or file.name
    )


HOLDERS = {
    "caption": lambda photo, text: Photo.objects.filter(pk=photo.pk).update(caption=f"Oh! {text}."),
    "keyword": lambda photo, text: Photo.objects.filter(pk=photo.pk).update(keywords=[text]),
    "title": lambda photo, text: make_album([photo], text),
    "folder": lambda photo, text: move(photo, f"{text}/scans"),
    "file": lambda photo, text: move(photo, "scans", f"1 {text}.jpg"),
}


@pytest.fixture
def others(as_member):
    """Newer photos that the other readings of the phrases find."""
    make_photo(name="film", kind="video", caption="night")
    make_photo(name="IMG_1985", taken=datetime(1985, 3, 1), caption="peace for the class")
    make_person("Grandpa", [make_photo(name="boat", caption="boat of his")])
    return as_member


def search(client, text):
    finish_stages(INDEX_STAGE)
    return tiles(client, "/search/", q=text)


@pytest.mark.parametrize("holder", HOLDERS)
def test_a_phrase_finds_what_holds_it_ahead_of_other_readings(others, holder):
    for number, phrase in enumerate(PHRASES):
        HOLDERS[holder](make_photo(name=f"holds {number}", taken=LONG_AGO), phrase)
    for number, phrase in enumerate(PHRASES):
        found = search(others, phrase.upper().replace("É", "E"))
        assert f"holds {number}" in found[: 3 if phrase == "The" else 1], phrase
    assert search(others, "movie night") == ["holds 0", "film"]
    assert search(others, "class of 1985") == ["holds 1", "IMG_1985"]


def test_a_phrase_is_whole_words_in_order_within_one_text(others):
    for caption in ("Movie nights", "Night movie", "A movie at night", LONG.replace("oars", "ale")):
        make_photo(caption=caption)
    make_photo(caption="Movie", keywords=["night"])
    make_photo(name="IMG_1985.jpg", caption="Film, boat")
    assert search(others, "Movie night") == ["film"]
    assert search(others, "1985") == ["IMG_1985"]
    assert search(others, LONG) == []
    assert search(others, "film -boat") == ["film"]


def test_the_number_in_a_cameras_file_name_is_no_phrase(as_member):
    names = "IMG_E1985", "IMG_1985 (1)", "DSC01985-edited", "Scan 1985", "IMG_1985 At sea"
    for name in (*names, "3F2A1985-B7C4-4E1D-9A0B-5C6D7E8F9A0B", "Summer 1985"):
        make_photo(name=f"{name}.jpg")

    assert search(as_member, "1985") == ["Summer 1985.jpg"]
    assert search(as_member, "at sea") == search(as_member, "IMG_1985 At sea.jpg") != []


def test_scrolling_the_scrubber_and_the_viewer_keep_the_ranks(as_member, monkeypatch):
    for day, name in enumerate("fedcba", 1):
        year, caption = (1970, "Class of 1985") if name in "abc" else (1985, "class")
        make_photo(name=name, taken=datetime(year, 1, day), caption=caption)
    assert search(as_member, "Class of 1985") == list("abcdef")
    page, within = read(as_member, "/search/", q="Class of 1985"), {"in": "search:Class of 1985"}
    assert page.xpath("//section//h2/text()") == ["January 1970", "January 1985 · other matches"]
    places = dict(zip("abcdef", page.xpath("//@data-place"), strict=True))
    ids = dict(Photo.objects.values_list("name", "pk"))

    monkeypatch.setattr(grid, "STRETCH", 2)
    monkeypatch.setattr(grid, "LEAD_IN", 2)

    def more(**place):
        return "".join(tiles(as_member, "/photos/more/", **within, **place))

    assert [more(after=places[name]) for name in "acde"] == ["bc", "de", "ef", "f"]
    assert [more(before=places[name]) for name in "bdf"] == ["a", "bc", "de"]
    starts = read(as_member, "/photos/months/", **within).xpath("//@data-start")
    assert [more(at=start) for start in starts] == ["ab", "bcde"]
    for name, beside in {"c": "bd", "d": "ce"}.items():
        steps = read(as_member, f"/photos/{ids[name]}/", **within).xpath("//a[@rel]/@href")
        assert [int(step.split("/")[2]) for step in steps] == [ids[other] for other in beside]
    assert as_member.get("/photos/more/", within | {"at": f"{places['a']}_x"}).status_code == 404


def test_a_chosen_suggestion_means_exactly_that(as_member):
    for name, place in {"york": YORK, "manhattan": NEW_YORK, "colosseum": ROME}.items():
        make_photo(name=name, **place)
    make_photo(name="play", caption="Romeo in York: videos, 14 May", keywords=["Cats", "Ski trip"])
    make_photo(name="pet", keywords=["Cat", "Ski"], taken=datetime(2020, 5, 14))
    make_photo(name="film", kind="video", taken=datetime(2020, 5, 1))
    make_person("May", [make_photo(name="aunt")])
    finish_stages(INDEX_STAGE)

    def choosing(typed, text, note=""):
        options = read(as_member, "/search/suggestions/", q=typed).xpath("//li")
        (address,) = (
            option.get("data-address")
            for option in options
            if [span.text or "" for span in option.findall("span")] == [text, note]
        )
        return tiles(as_member, address)

    assert choosing("yor", "York", "Town") == ["york"]
    assert choosing("2020 rom", "2020 Rome", "City") == ["colosseum"]
    assert choosing("cat", "Cat", "Keyword") == choosing("sk", "Ski", "Keyword") == ["pet"]
    assert "manhattan" in choosing("-yor", "-York", "Town")
    assert choosing("vid", "Videos") == ["film"]
    assert choosing("14 ma", "14 May", "Date") == ["pet"]
    assert choosing("photos ma", "photos May", "Date") == ["pet"]
    details = read(as_member, page_of(Photo.objects.get(name="york")))
    assert tiles(as_member, details.xpath("//a[.='York']/@href")[0]) == ["york"]


def told(client, text):
    return " ".join(read(client, "/search/", q=text).xpath("string(//main)").split())


def test_a_word_that_matches_nothing_is_dropped_and_the_page_says_so(as_member):
    make_photo(name="colosseum", **ROME)
    make_photo(name="slope", caption="Skiing")
    assert search(as_member, "trip in Italy") == ["colosseum"]
    assert "Nothing matches “trip”, so that was left out" in told(as_member, "trip in Italy")
    kept = ('"trip" in Italy', "skiing in Italy", "Italy 1999", "Italy town:Oslo", "trip abroad")
    for text in (*kept, "photos of unicorns", "unicorns without skiing"):
        assert search(as_member, text) == [] and "left out" not in told(as_member, text), text


def test_what_is_out_of_sight_changes_nothing_that_a_search_says(as_member, as_admin):
    make_photo(name="colosseum", **ROME)
    finish_stages(INDEX_STAGE)
    texts = ("trip in Italy", "Not amused", "31 June", "secret Italy", "town:York", "in Italy")
    before = [told(as_admin, text) for text in texts]

    words = {"caption": "Trip in Italy. Not amused on 31 June", **YORK}
    make_photo(name="mine", private=True, owner=as_member.user, **words)
    make_photo(trashed=timezone.now(), **words)
    make_album(Photo.objects.all(), "Secret", private=True, creator=as_member.user)
    assert search(as_member, "trip in Italy") == ["mine"]
    assert [told(as_admin, text) for text in texts] == before

    saved = save(as_member, "Not amused", audience="family")
    chips = (
        read(client, page_of(saved)).xpath("string(//*[@class='understood'])")
        for client in (as_member, as_admin)
    )
    assert ["“Not amused”" in shown for shown in chips] == [True, False]


def save(client, text, **fields):
    finish_stages(INDEX_STAGE)
    client.post("/albums/new/", {"title": "Saved", "order": "newest", "search": text, **fields})
    return Album.objects.latest("pk")


def shared(album):
    link = ShareLink.objects.create(creator=album.creator, album=album)
    assert Client().get(link.get_absolute_url()).status_code == 200
    return [photo.name for photo in shared_photos(link)]


def test_a_saved_search_drops_no_word(as_member):
    make_photo(name="colosseum", **ROME)
    album = save(as_member, "trip in Italy")
    assert tiles(as_member, page_of(album)) == shared(album) == []
    page = read(as_member, "/search/", q="trip in Italy")
    assert "stays empty until a photo matches “trip”" in page.xpath("string(//*[@id='new-album'])")
    (narrower,) = page.xpath("//*[@id='new-album']//a/@href")
    assert tiles(as_member, narrower) == ["colosseum"]

    trip = make_photo(name="forum", caption="School trip", **ROME)
    finish_stages(INDEX_STAGE)
    assert shared(album) == ["forum"]
    Photo.objects.filter(pk=trip.pk).update(trashed=timezone.now())
    assert tiles(as_member, page_of(album)) == shared(album) == []


def test_a_saved_search_keeps_its_phrase_and_its_choices(others):
    make_photo(name="sailing", caption="Grandpa on his boat", taken=LONG_AGO, **YORK)
    make_photo(name="manhattan", **NEW_YORK)
    for text, names in {
        "Grandpa on his boat": ["boat", "sailing"],
        "town:York": ["sailing"],
    }.items():
        album = save(others, text)
        (typed,) = read(others, page_of(album)).xpath("//*[@id='album-search']/@value")
        fields = {"title": "Renamed", "order": "newest", "search": typed}
        others.post(f"/albums/{album.pk}/edit/", fields)
        album.refresh_from_db()
        assert (typed, tiles(others, page_of(album)), shared(album)) == (text, names, names)


def test_the_command_lists_what_the_page_finds_among_the_familys_photos(others, monkeypatch):
    monkeypatch.setattr(base, "open_library", lambda: None)
    make_photo(name="popcorn", caption="Movie night", taken=LONG_AGO)
    make_photo(caption="Movie night", private=True)
    make_photo(caption="Movie night", trashed=timezone.now())
    paths = {file.photo.name: str(file.path) for file in File.objects.all()}

    def run(*arguments):
        out, notes = StringIO(), StringIO()
        call_command("search", *arguments, stdout=out, stderr=notes)
        return [json.loads(line) for line in out.getvalue().splitlines()], notes.getvalue()

    pages = {text: search(others, text) for text in ("Movie night", "grandpa trip", "30 Feb 2019")}
    assert list(pages.values()) == [["popcorn", "film"], ["boat"], []]
    lines, notes = run(*pages)
    assert lines == [{"query": q, "paths": [paths[name] for name in pages[q]]} for q in pages]
    assert "“trip”" in notes and "The calendar has no" in notes
    assert run("Movie night", "--limit", "1")[0][0]["paths"] == [paths["popcorn"]]
