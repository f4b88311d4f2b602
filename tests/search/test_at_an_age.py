from datetime import date, datetime

import pytest

from photoapp.albums.searching import find, understand
from photoapp.people import ages
from photoapp.people.ages import Birth
from photoapp.people.models import Face, Person
from photoapp.search import aging, certainty
from photoapp.sharing.contents import shared_photos
from photoapp.sharing.models import ShareLink
from photoapp.sharing.waiting import waiting_photos
from tests.browse.browsing import forget_birth, make_person, page_of, read, submit, tiles
from tests.making import make_photo
from tests.sharing.test_guesses import smart_album

TAKEN = {
    "newborn": datetime(2000, 6, 20),
    "half": datetime(2000, 12, 24),
    "four": datetime(2005, 6, 14, 23, 59),
    "five": datetime(2005, 6, 15),
    "nearly-six": datetime(2006, 6, 5),
    "teen": datetime(2014, 1, 1),
    "adult": datetime(2022, 1, 1),
}
FIVE = "five nearly-six"
FOUND = {
    **dict.fromkeys(
        [
            *("Lena age 5", "lena aged 5", "Lena at 5", "Lena, age five", "Lena age:5"),
            *("Lena at the age of 5", "Lena 5 years old", "Lena when she was 5", "5-year-old Lena"),
            *("Lena Berg at age 5", "Berg age 5", "photos of Lena as a 5 year old"),
        ],
        FIVE,
    ),
    **dict.fromkeys(["Lena as a baby", "baby Lena", "Lena's baby photos"], "newborn half"),
    **dict.fromkeys(["Lena as a child", "Lena age 4-5", "Lena aged 5 to 4"], f"four {FIVE}"),
    **dict.fromkeys(["Lena as a teenager", "Lena in her teens"], "teen"),
    **dict.fromkeys(["Lena as an adult", "Lena in her 20s", "Lena in her twenties"], "adult"),
    "Lena as a newborn": "newborn",
    "Lena at 6 months": "half",
    "Lena age 0": "newborn half",
    "Lena age 4 or 13": "four teen",
    "Lena age 5 2006": "nearly-six",
    "Lena age 5 without Ben": "nearly-six",
    "Lena or Ben age 13": "five teen",
    "Lena and Ben as a teenager": "five",
    "Lena and Ben as children": "four",
    "Ben without Lena as a child": "teen",
    "Lena age 125": "",
    # These are no ages.
    "Lena at 5 June 2006": "nearly-six",
    "Lena at 2014": "teen",
    "Lena baby 2014": "teen",
}


@pytest.fixture
def family(as_member):
    photos = {name: make_photo(name=name, taken=taken) for name, taken in TAKEN.items()}
    scan = make_photo(name="scan", taken=TAKEN["five"], taken_source="file")
    make_person("Lena Berg", [*photos.values(), scan], born=date(2000, 6, 15))
    make_person("Ben", [photos[name] for name in ("four", "five", "teen")], born=date(1992, 6, 15))
    return as_member


def names(photos):
    return " ".join(photo.name for photo in photos.order_by("taken", "pk"))


def test_ages_in_any_spelling_and_again_as_an_album_keeps_them(family):
    assert {text: names(find(text, family.user).photos) for text in FOUND} == FOUND
    for text in FOUND.keys() - {"Lena baby 2014"}:
        search = understand(text, family.user)
        kept = understand(search.stored, family.user, stored=True)
        assert kept.stored == search.stored == understand(kept.typed, family.user).stored


def test_without_a_birth_date_the_page_asks_for_one(family, as_viewer):
    forget_birth(Person.objects.get(name="Lena Berg"))
    told = read(as_viewer, "/search/", q="Lena age 5")
    assert "cannot tell Lena Berg’s age" in told.text_content()
    assert not told.xpath("//input[@name='born']")

    page = read(family, "/search/", q="Lena age 5")
    assert not page.xpath("//*[@class='tile']")
    page = submit(family, page, "Save", born="2000-06-15")

    assert len(page.xpath("//*[@class='tile']")) == 2
    assert not page.xpath("//input[@name='born']")


def test_an_album_follows_a_corrected_birth_date(family):
    album = smart_album(family, "Lena age 5")
    Person.objects.update(born=date(2008, 6, 15))

    assert tiles(family, page_of(album)) == ["teen"]


def test_an_age_tells_nothing_of_someone_who_is_only_in_private_photos(as_member):
    secret = make_person("Incognito", [make_photo(private=True)])

    page = read(as_member, "/search/", q=f"person:{secret.pk} age 5").text_content()

    assert "Someone aged 5" in page
    assert "Incognito" not in page
    assert "birth date" not in page


def link_to(sharer, search):
    return ShareLink(creator=sharer.user, album=smart_album(sharer, search))


def test_a_link_needs_the_one_who_is_of_that_age_to_be_confirmed(family):
    Face.objects.filter(photo__name="five", person__name="Lena Berg").update(confirmed=False)
    link = link_to(family, "Lena or Ben age 5")

    assert (names(shared_photos(link)), names(waiting_photos(link))) == ("nearly-six", "five")


def test_a_link_that_leaves_out_an_age_holds_back_photos_of_unknown_age(family):
    link = link_to(family, "2005 without Lena as a baby")

    assert (names(shared_photos(link)), names(waiting_photos(link))) == ("four five", "")


def test_a_guessed_birth_is_searched_as_a_guess_and_publishes_nothing(family, monkeypatch):
    for module in (ages, aging, certainty):
        monkeypatch.setattr(module, "birth_of", lambda person: Birth(person.born, is_guess=True))
    found = find("Lena age 5", family.user)

    assert (found.used.clauses[0].label, names(found.photos)) == (
        "Lena Berg aged 5 (a guess)",
        FIVE,
    )
    assert not shared_photos(link_to(family, "Lena age 5"))
    assert not shared_photos(link_to(family, "2005 without Lena as a baby"))
