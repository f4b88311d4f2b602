from datetime import datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.working import finish_stages
from photoapp.albums.models import Favourite
from photoapp.albums.searching import understand
from photoapp.base.errors import Refusal
from photoapp.library.models import Photo
from photoapp.search import terms
from photoapp.search.indexing import INDEX_STAGE
from tests.browse.browsing import make_album, make_person, page_of, read, tiles
from tests.making import make_photo

EIFFEL_TOWER, ZURICH = {"lat": 48.8584, "lon": 2.2945}, {"lat": 47.37, "lon": 8.54}
MID_ATLANTIC, LONDON = {"lat": 30, "lon": -40}, {"lat": 51.5, "lon": -0.12}


@pytest.fixture
def family(as_member):
    a = make_photo(name="a", taken=datetime(2019, 6, 14, 23, 59, 59), **EIFFEL_TOWER)
    b = make_photo(name="b", taken=datetime(2019, 12, 25), caption="Zoë’s crème brûlée", **ZURICH)
    c = make_photo(
        name="c", taken=datetime(2021, 6, 1), keywords=["Ski trip", "東京タワー"], **LONDON
    )
    d = make_photo(name="DSC0042.mov", taken=datetime(2022, 1, 1), kind="video", **MID_ATLANTIC)
    make_person("Anna Bärg", [a, b])
    make_person("Grandpa", [b, c])
    make_person("Zoë", [c])
    make_person("May", [d])
    make_album([a, c], "Wedding")
    Favourite.objects.create(member=as_member.user, photo=c)
    finish_stages(INDEX_STAGE)
    return as_member


FOUND = {
    "anna": "a b",
    "ANNA BÄRG": "a b",
    "barg": "a b",
    "anna baerg": "a b",
    "anna+grandpa": "b",
    "all my photos taken in paris": "a",
    "Friday, 14 June 2019": "a",
    "summer '19": "a",
    "xmas 2019": "b",
    "new years day": "D",
    "New Year’s Eve": "",
    "UK": "c",
    "Anna and Grandpa, 2019": "b",
    "anna & grandpa": "b",
    "either anna or zoe": "a b c",
    "anna or zoe june": "a c",
    "grandpa without anna": "c",
    "grandpa -anna": "c",
    "without anna and zoe": "D",
    "Zoe\u0308": "c",
    "zoe's creme": "b",
    '"zoe"': "b",
    "may": "D",
    "may 2022": "",
    "June 14, 2019": "a",
    "2019 and 2021": "a b c",
    "christmas": "b",
    "winter": "b D",
    "summer 2019": "a",
    "since 2021 photos": "c",
    "paris": "a",
    "ZURICH switzerland": "b",
    "not france": "b c D",
    "portugal": "",
    "wedding 2021": "c",
    "brul": "b",
    "ski": "c",
    "タワー": "c",
    "dsc_0042.MOV": "D",
    "videos": "D",
    "favorites": "c",
    "%": "",
    "and": "",
}


@pytest.mark.parametrize("too_many", [0, 1000], ids=["walking", "sorting"])
def test_what_each_search_finds(family, monkeypatch, too_many):
    monkeypatch.setattr(terms, "TOO_MANY_TO_SORT", too_many)

    def found(text):
        return " ".join(name[0] for name in reversed(tiles(family, "/search/", q=text)))

    assert {text: found(text) for text in FOUND} == FOUND


WORDS = [*{word for text in FOUND for word in text.split()}, '"', "-", "\0", "to", "person:1"]


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(words=st.lists(st.sampled_from(sorted(WORDS)) | st.text(max_size=4), max_size=6))
def test_a_search_finds_the_same_once_stored(family, words):
    try:
        search = understand(" ".join(words), family.user)
    except Refusal:
        return
    stored = understand(search.stored, family.user, stored=True)
    assert set(Photo.objects.filter(stored.condition())) == set(
        Photo.objects.filter(search.condition())
    )


@pytest.mark.parametrize(
    ("text", "message"), [("30 feb 2019", "no “30 feb 2019”"), ("a " * 200, "too long")]
)
def test_a_search_that_cannot_be_read_says_why(as_member, text, message):
    assert message in read(as_member, "/search/", q=text).xpath("string(//main//h2)")


def test_a_changed_caption_replaces_the_old_one(family):
    Photo.objects.filter(name="b").update(caption="Pudding", changed=True)
    finish_stages(INDEX_STAGE)
    assert [tiles(family, "/search/", q=word) for word in ("pudding", "creme")] == [["b"], []]


def suggested(client, typed):
    options = read(client, "/search/suggestions/", q=typed).xpath("//li")
    return {option.xpath("string(span)"): option.get("data-address") for option in options}


def test_suggestions_finish_the_last_words(family):
    assert tiles(family, suggested(family, "anna and gr")["anna and Grandpa"]) == ["b"]
    assert tiles(family, suggested(family, "ski tr")["Ski trip"]) == ["c"]
    assert tiles(family, suggested(family, "SWITZ")["Switzerland"]) == ["b"]
    assert tiles(family, suggested(family, "wed")["Wedding"]) == ["a", "c"]


def test_nothing_is_suggested_or_named_from_photos_out_of_sight(as_member):
    secret = make_photo(private=True, keywords=["Surprise"], **ZURICH)
    person = make_person("Susan", [secret])
    make_album([secret], "Supper")
    finish_stages(INDEX_STAGE)

    assert suggested(as_member, "su") == suggested(as_member, "zur") == {}
    for text in ("susan", f"person:{person.pk}", "surprise"):
        page = read(as_member, "/search/", q=text).text_content()
        assert "Nothing found" in page
        assert "Susan" not in page
    assert as_member.get(page_of(person)).status_code == 404
