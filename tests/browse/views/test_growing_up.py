from datetime import date, datetime

import pytest
from lxml import html

from photoapp.albums.models import Album, Favourite
from photoapp.browse.views import growing_up
from photoapp.people.models import Face
from photoapp.people.summaries import refresh_people
from tests.browse.browsing import (
    forget_birth,
    make_person,
    page_of,
    read,
    said,
    submit,
    tiles,
    undo,
)
from tests.making import make_face, make_photo


@pytest.fixture
def lena(library):
    return make_person("Lena", [], born=date(2000, 6, 15))


def seen(person, name, *day, quality=1, confirmed=True, size=0.2, **fields):
    photo = make_photo(name=name, taken=datetime(*day), **fields)
    face = make_face(photo, person=person, quality=quality, confirmed=confirmed)
    Face.objects.filter(pk=face.pk).update(w=size, h=size)
    refresh_people([person.pk])
    return face


def years_of(person):
    return f"{page_of(person)}growing-up/"


def beside(one, other):
    return f"{page_of(one)}beside/{other.pk}/"


def shown(page):
    """The names of the photos whose faces it shows."""
    faces = page.xpath("//*[@id='best']//img/@src")
    return [Face.objects.get(pk=address.split("/")[2]).photo.name for address in faces]


def captions(page):
    links = page.xpath("//*[@id='best']//li/a")
    return [link.text_content().replace("Whole photo from ", "") for link in links]


def test_a_persons_page_and_its_viewer_run_oldest_first_too(as_viewer, lena):
    a, b, _ = (seen(lena, name, year, 7, 1) for year, name in enumerate("abc", 2001))
    (address,) = read(as_viewer, page_of(lena)).xpath("//a[.='Show oldest first']/@href")
    page = read(as_viewer, address)

    assert tiles(as_viewer, address) == ["a", "b", "c"]
    assert page.xpath("//a[.='Show newest first']/@href") == [page_of(lena)]
    viewer = as_viewer.get(page.xpath("//*[@class='tile']/a/@href")[0]).context
    assert (viewer["photo"], viewer["previous"], viewer["following"]) == (a.photo, None, b.photo)
    assert viewer["back"].startswith(address)


def test_the_best_photo_of_each_year(as_member, lena):
    seen(lena, "blurred", 2001, 1, 1, quality=0.2, size=0.9)
    seen(lena, "in a crowd", 2001, 2, 1, size=0.05)
    seen(lena, "portrait", 2001, 3, 1)
    seen(lena, "archived", 2001, 4, 1, size=0.5, archived=True)
    seen(lena, "close", 2003, 1, 1, size=0.5)
    Favourite.objects.create(member=as_member.user, photo=seen(lena, "loved", 2003, 7, 1).photo)
    seen(lena, "suggested", 2004, 1, 1, size=0.5, confirmed=False)
    seen(lena, "confirmed", 2004, 2, 1)
    seen(lena, "unrated", 2005, 1, 1, size=0.5)
    seen(lena, "rated", 2005, 7, 1, rating=4)
    seen(lena, "scan", 2006, 1, 1, taken_source="file")
    seen(lena, "somebody else's", 2007, 1, 1, private=True)

    page = read(as_member, years_of(lena))

    assert shown(page) == ["portrait", "loved", "confirmed", "rated"]
    assert captions(page)[:2] == ["8 months · 2001", "3 years · 2003"]


def test_the_album_confirms_the_guesses_that_it_keeps_and_undo_takes_back_both(as_member, lena):
    seen(lena, "known", 2001, 7, 1)
    kept, left_out = (seen(lena, str(year), year, 7, 1, confirmed=False) for year in (2002, 2003))
    page = read(as_member, years_of(lena))
    assert len(page.xpath("//li[@class='face suggestion']")) == 2

    page = submit(as_member, page, "Create", odd=left_out.pk)

    album, confirmed = Album.objects.get(), Face.objects.filter(confirmed=True)
    assert said(page) == "Made an album of 2 photos. Confirmed 1 face as Lena."
    assert (album.title, album.creator) == ("Lena through the years", as_member.user)
    assert album.private
    assert tiles(as_member, page_of(album)) == ["known", "2002"]
    assert (confirmed.contains(kept), confirmed.contains(left_out)) == (True, False)

    assert shown(undo(as_member, page)) == ["known", "2002", "2003"]
    assert as_member.get(page_of(album)).status_code == 404
    assert not confirmed.contains(kept)


def test_undo_in_place_loads_the_page_that_it_leads_to(as_member, lena):
    seen(lena, "only", 2001, 7, 1)
    page = submit(as_member, read(as_member, years_of(lena)), "Create", audience="family")
    assert not Album.objects.get().private
    (address,) = page.xpath("//*[@class='toast']/form/@action")

    assert as_member.post(address, headers={"HX-Request": "true"})["HX-Redirect"] == years_of(lena)


def test_no_album_is_made_of_nothing_or_of_a_face_that_is_no_longer_theirs(as_member, lena):
    face = seen(lena, "only", 2001, 7, 1, confirmed=False)
    page = read(as_member, years_of(lena))

    assert "at least one" in said(submit(as_member, page, "Create", odd=face.pk))
    Face.objects.update(person=None)
    assert "changed meanwhile" in said(submit(as_member, page, "Create"))
    assert not Album.objects.exists()


@pytest.fixture
def mum(lena):
    mum = make_person("Mum", [], born=date(1972, 2, 29))
    for name, day in {"L0": (2001, 6, 14), "L1": (2001, 6, 15), "L5": (2006, 1, 1)}.items():
        seen(lena, name, *day)
    for name, day in {"M0": (1973, 2, 28), "M3": (1975, 6, 1), "M5": (1977, 3, 1)}.items():
        seen(mum, name, *day)
    seen(mum, "scan", 1973, 6, 1, taken_source="file")
    return mum


def test_two_relatives_side_by_side_at_the_ages_that_they_share(as_viewer, lena, mum):
    (address,) = read(as_viewer, f"{page_of(lena)}beside/").xpath("//*[@class='people']//@href")
    page = read(as_viewer, address)

    assert page.xpath("//section/h2/text()") == ["The first year", "Aged 5"]
    assert shown(page) == ["L0", "M0", "L5", "M5"]
    assert captions(page)[2:] == ["5 years · 2006", "5 years · 1977"]


def test_a_missing_birth_date_is_entered_where_it_is_missed(as_member, lena, mum):
    forget_birth(mum)
    assert captions(read(as_member, years_of(mum))) == ["1973", "1975", "1977"]
    page = read(as_member, beside(lena, mum))
    assert "cannot tell Mum’s age" in page.text_content()
    assert shown(page) == []

    assert shown(submit(as_member, page, "Save", born="1972-02-29")) == ["L0", "M0", "L5", "M5"]


def test_no_page_waits_for_the_best_of_many_photos(as_viewer, lena, mum, monkeypatch):
    monkeypatch.setattr(growing_up, "PHOTOS_AT_ONCE", 2)
    for address, faces in {years_of(lena): 2, beside(lena, mum): 4}.items():
        page = read(as_viewer, address)
        (later,) = page.xpath("//*[@hx-select='#best']/@hx-get")
        fetched = as_viewer.get(later, headers={"HX-Request": "true"})

        assert (len(shown(page)), len(shown(html.fromstring(fetched.text)))) == (0, faces)
