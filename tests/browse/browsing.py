"""What a page shows, read as a browser would."""

from datetime import datetime
from urllib.parse import urlencode

from django.urls import reverse
from lxml import html

from photoapp.albums import entries
from photoapp.albums.models import Album
from photoapp.base.text import fold
from photoapp.people.ledger import decide
from photoapp.people.models import Person
from photoapp.people.summaries import refresh_people
from tests.making import make_face, make_photo


def page_of(subject):
    """The address of a photo, a person or an album."""
    return reverse(subject._meta.model_name, args=[subject.pk])


def read(client, address, **query):
    response = client.get(address, query or None, follow=True)
    assert response.status_code == 200
    return html.fromstring(response.content.decode().strip() or "<p/>")


def tiles(client, address, **query):
    """The names of the photos, in order."""
    ticks = read(client, address, **query).xpath("//*[@class='tile']/input/@aria-label")
    return [label.removeprefix("Select ") for label in ticks]


def change(client, action, photos, **fields):
    """Post a change. Returns the page that follows."""
    fields |= {"action": action, "photos": [photo.pk for photo in photos]}
    return html.fromstring(client.post("/photos/change/", fields, follow=True).content.decode())


def submit(client, page, label, **typed):
    """Press the first button of that name whose form has the typed fields. Returns what follows."""
    buttons = page.xpath("//form//button[normalize-space()=$label]", label=label)
    for button in buttons:
        form = next(button.iterancestors("form"))
        if typed.keys() <= set(form.inputs.keys()):
            sent = [(name, value) for name, value in form.form_values() if name not in typed]
            sent += [*typed.items(), (button.get("name", ""), button.get("value", ""))]
            body, kind = urlencode(sent, doseq=True), "application/x-www-form-urlencoded"
            return html.fromstring(client.post(form.action, body, kind, follow=True).text)
    raise AssertionError(f"No form has {label} and {typed}.")


def said(page):
    return page.xpath("string(//*[@class='toast']/span)")


def undo(client, page):
    (address,) = page.xpath("//*[@class='toast']/form/@action")
    return html.fromstring(client.post(address, follow=True).content.decode())


def make_photos(names):
    """One photo a day, the first the oldest."""
    return [make_photo(name=n, taken=datetime(2020, 6, day)) for day, n in enumerate(names, 1)]


def make_album(photos=(), title="Summer", **fields):
    album = Album.objects.create(title=title, **fields)
    entries.append(album, [photo.pk for photo in photos])
    return album


def forget_birth(person):
    """It puts their name on record too, or the next answer about them would lose it."""
    with decide(None) as entry:
        entry.edit(person, name=person.name, born=None)


def make_person(name, photos, confirmed=True, **fields):
    person = Person.objects.create(name=name, name_key=fold(name), **fields)
    for photo in photos:
        make_face(photo, person=person, confirmed=confirmed)
    refresh_people([person.pk])
    return person
