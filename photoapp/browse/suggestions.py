"""Ways to finish what is being typed. Each leads to a spelling that means nothing else."""

import calendar
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef
from django.db.models.functions import Length
from django.urls import reverse
from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.albums.contents import visible_albums
from photoapp.base.errors import Refusal
from photoapp.base.text import fold
from photoapp.library.access import visible_to
from photoapp.people.models import Person
from photoapp.people.private_people import fill_in
from photoapp.search.dates import read_date
from photoapp.search.models import Label
from photoapp.search.parsing import LONGEST_PHRASE
from photoapp.search.terms import LABEL_KINDS, Vocabulary, chosen
from photoapp.search.words import phrase_key

OF_EACH_KIND = 4
LONGEST_ENDING = 3
KINDS = {"Favourites": "heart", "Videos": "play"}
DATES = ["Yesterday", "Last week", "Last month", "Last year", *calendar.month_name[1:]]


@dataclass
class Suggestion:
    icon: str
    text: str
    address: str
    note: str = ""
    person: Person | None = None


def search_address(text: str) -> str:
    return f"{reverse('search')}?{urlencode({'q': text})}"


def suggest(typed: str, member: Member) -> list[Suggestion]:
    """Completions of the longest run of last words that has any."""
    words, vocabulary = typed.split(), Vocabulary(member)
    for start in range(max(len(words) - LONGEST_ENDING, 0), len(words)):
        key = phrase_key(" ".join(words[start:]))
        kept = " ".join(words[:start]) + " " * bool(start) + "-" * words[start].startswith("-")
        if key and (found := _completions(kept, key, vocabulary, member)):
            return found
    return []


def _completions(kept: str, key: str, vocabulary: Vocabulary, member: Member) -> list[Suggestion]:
    found = []
    ids = [person.pk for person in vocabulary.people if key in phrase_key(person.name)]
    people = Person.objects.with_portraits().filter(pk__in=ids[:OF_EACH_KIND]).order_by("-size")
    fill_in(people, member)
    for person in people:
        address = search_address(f"{kept}person:{person.pk}")
        found.append(Suggestion("people", kept + person.name, address, person=person))
    albums = [a for a in visible_albums(member).order_by("-changed") if key in phrase_key(a.title)]
    for album in albums[:OF_EACH_KIND]:
        note = "Your own album" if album.private else "Album"
        found.append(Suggestion("albums", album.title, reverse("album", args=[album.pk]), note))
    for label in _labels(key, member):
        icon = "text" if label.kind == Label.Kind.KEYWORD else "place"
        address = search_address(kept + chosen(label.kind, label.text))
        found.append(Suggestion(icon, kept + label.text, address, label.get_kind_display()))
    for word, icon in KINDS.items():
        if phrase_key(word).startswith(key):
            found.append(Suggestion(icon, kept + word, search_address(kept + chosen("is", word))))
    for word in DATES:
        if phrase_key(word).startswith(key):
            address = search_address(_dated(kept, word))
            found.append(Suggestion("calendar", kept + word, address, "Date"))
    return found


def _dated(kept: str, ending: str) -> str:
    """The words before a month may be part of its date, as in "Anna 14 May"."""
    words = kept.split(" ")
    for start in range(max(len(words) - LONGEST_PHRASE, 0), len(words) - 1):
        date = " ".join(words[start:]) + ending
        with suppress(Refusal):
            if read_date(fold(date), timezone.localdate()):
                return " ".join([*words[:start], chosen("date", date)])
    return kept + chosen("date", ending)


def _labels(key: str, member: Member) -> list[Label]:
    on_photos = Label.photos.through.objects.filter(label=OuterRef("pk"))
    seen = Label.objects.filter(Exists(on_photos.filter(visible_to(member, "photo__"))))
    shortest = seen.filter(key__contains=key).order_by(Length("key"), "key", "-kind")[
        : 2 * OF_EACH_KIND
    ]
    meanings = {(label.key, LABEL_KINDS[label.kind]): label for label in shortest}
    return list(meanings.values())[:OF_EACH_KIND]
