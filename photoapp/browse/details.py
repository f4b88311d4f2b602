"""What the pages say about a photo or a person, beside the pictures."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Count

from photoapp.accounts.models import Member
from photoapp.browse.directories import Directory, present_files
from photoapp.library.models import Photo
from photoapp.people.access import visible_faces
from photoapp.people.models import Face, Person
from photoapp.search.models import Label
from photoapp.web.tags import counted

MONTHS_UNTIL = 24


@dataclass
class Details:
    places: list[str]
    """From the town outwards."""
    people: list[tuple[Person, str]]
    """Each with their age on the day, if it is known."""
    files: list[tuple[Directory, str, int]]
    """Each as its folder, its name and its size."""


def details_of(photo: Photo, member: Member) -> Details:
    labels = dict(photo.labels.exclude(kind=Label.Kind.KEYWORD).values_list("kind", "text"))
    people = Person.objects.named().filter(pk__in=photo.faces.values("person")).order_by("name_key")
    files = present_files(member).filter(photo=photo).select_related("folder").order_by("pk")
    return Details(
        places=list(dict.fromkeys(labels[kind] for kind in Label.Kind.values if kind in labels)),
        people=[(p, age_on(photo.taken.date(), p.born) if p.born else "") for p in people],
        files=[(Directory.holding(file), file.shown_name, file.size) for file in files],
    )


def companions_of(person: Person, member: Member) -> list[tuple[Person, int]]:
    """Whom they are photographed with and how often, the most often first."""
    theirs = visible_faces(member).filter(person=person).values("photo")
    beside = Face.objects.filter(photo__in=theirs).exclude(person=person).values_list("person")
    together = dict(beside.annotate(Count("photo", distinct=True)))
    named = Person.objects.named().filter(hidden=False).with_portraits()
    return sorted(((p, together[p.pk]) for p in named if p.pk in together), key=lambda row: -row[1])


def age_on(day: date, born: date) -> str:
    """An age as a family says it: days, then weeks, then months, then years."""
    days = (day - born).days
    months = (day.year - born.year) * 12 + day.month - born.month - (day.day < born.day)
    if months >= MONTHS_UNTIL:
        return counted(months // 12, "year")
    if months >= 2:
        return counted(months, "month")
    if days >= 14:
        return counted(days // 7, "week")
    if days > 0:
        return counted(days, "day")
    return "Newborn" if days == 0 else ""
