"""Whom a face cannot be: someone rejected, not yet born, elsewhere in the picture, or secret."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date, datetime
from math import inf

from django.db.models import QuerySet

from clustering.faces.track_constraints import sharing_frames
from photoapp.library.models import FAMILY, Audience
from photoapp.people.models import Face, Person


def births() -> dict[int, date | None]:
    return dict(Person.objects.current().exclude(born=None).values_list("pk", "born"))


def excluded_people(
    rejected: list[int] | None, taken: datetime, born: Mapping[int, date | None]
) -> set[int]:
    """Those whom someone rejected for a face, and those born after its photo was taken."""
    day = taken.date()
    return {person for person, birth in born.items() if birth and day < birth}.union(rejected or ())


def secrets() -> dict[int, set[Audience]]:
    """The named people whom only private photos show, each with the audiences of those."""
    owners = defaultdict(set)
    faces = Face.objects.filter(person__in=Person.objects.named().filter(size=0), confirmed=True)
    rows = faces.values_list("person", "photo__private", "photo__owner")
    for person, private, owner_id in rows.distinct():
        owners[person].add(Audience(private, owner_id))
    return {person: audiences for person, audiences in owners.items() if FAMILY not in audiences}


def kept_from(audience: Audience, secret: Mapping[int, set[Audience]]) -> set[int]:
    """Those whose names a guess would give away to a photo's audience."""
    return {person for person, audiences in secret.items() if audience not in audiences}


def predating(born: date | None, faces: QuerySet[Face]) -> list[int]:
    """The rule of births for many faces, which the database applies without handing them over."""
    return list(faces.filter(photo__taken__lt=born).values_list("pk", flat=True)) if born else []


def seen_together(places: Iterable[tuple[int, float | None, float | None]]) -> Iterator[list[int]]:
    """By index, the faces of one photo, and the tracks of one video that share a frame.

    A face's place is its photo, start and end.
    """
    spans: dict[int, dict[int, tuple[float, float]]] = defaultdict(dict)
    for index, (photo, start, end) in enumerate(places):
        spans[photo][index] = (0, inf) if start is None or end is None else (start, end)
    for in_photo in spans.values():
        indices = list(in_photo)
        for together in sharing_frames(list(in_photo.values())):
            yield [indices[each] for each in together]


def people_beside(faces: Collection[int], photos: Collection[int]) -> dict[int, set[int]]:
    """Who is in view with each face. Of two suggestions of one person, either may be right."""
    seen = Face.objects.filter(photo__in=photos).exclude(origin=Face.Origin.UNSEEN)
    rows = [*seen.values_list("pk", "person", "confirmed", "photo", "start", "end", named=True)]
    beside: dict[int, set[int]] = {face: set() for face in faces}
    for together in seen_together((row.photo, row.start, row.end) for row in rows):
        others = [rows[index] for index in together if rows[index].person]
        for face in (rows[index] for index in together if rows[index].pk in beside):
            beside[face.pk].update(
                other.person
                for other in others
                if other != face and (other.confirmed or other.person != face.person)
            )
    return beside
