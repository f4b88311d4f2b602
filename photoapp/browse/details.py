"""What the pages say about a photo or a person, beside the pictures."""

from dataclasses import dataclass

from django.db.models import Count

from photoapp.accounts.models import Member
from photoapp.browse.directories import Directory, present_files
from photoapp.library.models import Photo
from photoapp.people.access import visible_faces
from photoapp.people.ages import age_in
from photoapp.people.estimates import Dater, Guess
from photoapp.people.models import Face, Person
from photoapp.search.models import Label


@dataclass
class Details:
    places: list[str]
    """From the town outwards."""
    people: list[tuple[Person, str]]
    """Each with their age on the day, if it is known."""
    files: list[tuple[Directory, str, int]]
    """Each as its folder, its name and its size."""
    guess: Guess | None


def details_of(photo: Photo, member: Member) -> Details:
    labels = dict(photo.labels.exclude(kind=Label.Kind.KEYWORD).values_list("kind", "text"))
    people = Person.objects.named().filter(pk__in=photo.faces.values("person")).order_by("name_key")
    files = present_files(member).filter(photo=photo).select_related("folder").order_by("pk")
    return Details(
        places=list(dict.fromkeys(labels[kind] for kind in Label.Kind.values if kind in labels)),
        people=[(person, age_in(photo, person)) for person in people],
        files=[(Directory.holding(file), file.shown_name, file.size) for file in files],
        guess=Dater().guesses([photo]).get(photo.pk),
    )


def companions_of(person: Person, member: Member) -> list[tuple[Person, int]]:
    """Whom they are photographed with and how often, the most often first."""
    theirs = visible_faces(member).filter(person=person).values("photo")
    beside = Face.objects.filter(photo__in=theirs).exclude(person=person).values_list("person")
    together = dict(beside.annotate(Count("photo", distinct=True)))
    named = Person.objects.named().filter(hidden=False).with_portraits()
    return sorted(((p, together[p.pk]) for p in named if p.pk in together), key=lambda row: -row[1])
