"""Ways to finish what is being typed."""

import calendar
from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef
from django.db.models.functions import Length
from django.urls import reverse

from photoapp.accounts.models import Member
from photoapp.albums.contents import visible_albums
from photoapp.library.access import visible_to
from photoapp.people.models import Person
from photoapp.search.models import Label
from photoapp.search.terms import Vocabulary
from photoapp.search.words import phrase_key

OF_EACH_KIND = 4
LONGEST_ENDING = 3
FIXED_WORDS = {
    "Favourites": "heart",
    "Videos": "play",
    **dict.fromkeys(["Yesterday", "Last week", "Last month", "Last year"], "calendar"),
    **dict.fromkeys(calendar.month_name[1:], "calendar"),
}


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
    def completion(icon: str, text: str, spelled: str, note: str = "") -> Suggestion:
        return Suggestion(icon, kept + text, search_address(kept + spelled), note)

    ids = [person.pk for person in vocabulary.people if key in phrase_key(person.name)]
    people = Person.objects.with_portraits().filter(pk__in=ids[:OF_EACH_KIND]).order_by("-size")
    albums = [a for a in visible_albums(member).order_by("-changed") if key in phrase_key(a.title)]
    on_photos = Label.photos.through.objects.filter(label=OuterRef("pk"))
    labels = Label.objects.filter(
        Exists(on_photos.filter(visible_to(member, "photo__"))), key__contains=key
    )
    shortest = labels.order_by(Length("key"), "key")[: 2 * OF_EACH_KIND]
    return [
        *(
            Suggestion("people", kept + p.name, search_address(f"{kept}person:{p.pk}"), person=p)
            for p in people
        ),
        *(
            Suggestion("albums", a.title, reverse("album", args=[a.pk]), "Album")
            for a in albums[:OF_EACH_KIND]
        ),
        *(
            completion(
                "text" if label.kind == Label.Kind.KEYWORD else "place",
                label.text,
                '"{}"'.format(label.text.replace('"', "")),
                label.get_kind_display(),
            )
            for label in list({label.key: label for label in shortest}.values())[:OF_EACH_KIND]
        ),
        *(
            completion(icon, word, word)
            for word, icon in FIXED_WORDS.items()
            if phrase_key(word).startswith(key)
        ),
    ]
