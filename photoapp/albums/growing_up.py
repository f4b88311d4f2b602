"""Someone's best photo of each year, and the album that is made of them."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.db.models import Case, F, OrderBy, Q, When, Window
from django.db.models.functions import Coalesce, RowNumber
from django.db.models.lookups import LessThan

from photoapp.accounts.models import Member
from photoapp.albums import editing, entries
from photoapp.albums.models import Album, Favourite
from photoapp.base.errors import Refusal
from photoapp.library.dated import dated, month_and_day_taken, year_taken
from photoapp.people import answers, ledger
from photoapp.people.access import visible_faces
from photoapp.people.ages import birth_of
from photoapp.people.covers import CLEAR
from photoapp.people.models import Decision, Face, Person
from photoapp.people.moves import turn


def best_of_each_year(person: Person, member: Member) -> list[Face]:
    """Of the calendar, the oldest first."""
    return list(_best_by_years_since(date.min, person, member).values())


def at_the_same_ages(one: Person, other: Person, member: Member) -> list[tuple[int, Face, Face]]:
    """Each age at which both were photographed, with the best face of each."""
    birth, other_birth = birth_of(one), birth_of(other)
    if not (birth and other_birth):
        return []
    ones = _best_by_years_since(birth.day, one, member)
    others = _best_by_years_since(other_birth.day, other, member)
    return [(age, face, others[age]) for age, face in ones.items() if age in others]


def _best_by_years_since(start: date, person: Person, member: Member) -> dict[int, Face]:
    """It reads all the person's faces, so no page waits for it if those are many."""
    is_early = LessThan(month_and_day_taken("photo__"), f"{start:%m-%d}")
    years = year_taken("photo__") - start.year - Case(When(is_early, then=1), default=0)
    faces = visible_faces(member).filter(dated("photo__"), person=person, photo__taken__gte=start)
    ranked = faces.exclude(origin=Face.Origin.UNSEEN).annotate(
        years=years, place=Window(RowNumber(), partition_by=years, order_by=_best_first(member))
    )
    best = dict(ranked.filter(place=1).values_list("pk", "years"))
    return {best[face.pk]: face for face in faces.filter(pk__in=best).order_by("photo__taken")}


def _best_first(member: Member) -> list[OrderBy]:
    def first(which: Q) -> OrderBy:
        return Case(When(which, then=0), default=1).asc()

    return [
        first(Q(photo__in=Favourite.objects.filter(member=member).values("photo"))),
        first(CLEAR),
        first(Q(photo__archived=False) & ~Q(photo__kind="video")),
        Coalesce("photo__rating", 0).desc(),
        first(Q(confirmed=True)),
        # Most faces are perfectly clear, and then a portrait is better than a crowd.
        (F("quality") * F("quality") * (F("w") + F("h"))).desc(),
        F("pk").asc(),
    ]


@turn()
def make_album(
    person: Person, face_ids: Sequence[int], member: Member, sent: Mapping[str, str]
) -> tuple[Album, Decision | None]:
    """An album of these faces' photos. `sent` holds the fields of `AlbumForm`.

    A link would publish all of it, so the faces that were only suggested are confirmed.
    """
    if not face_ids:
        raise Refusal("Keep at least one photo for the album.")
    theirs = visible_faces(member).filter(person=person, pk__in=face_ids)
    faces = list(theirs.order_by("photo__taken"))
    if len(faces) < len(set(face_ids)):
        raise Refusal("Some of those photos have changed meanwhile. Have another look.")
    album = editing.create(member, sent)
    entries.append(album, [face.photo_id for face in faces])
    if not (suggested := [face for face in faces if not face.confirmed]):
        return album, None
    return album, answers.give(member, answers.confirm, answers.Answer(suggested, person=person))


@turn()
def take_back(album_id: int, decision_id: int | None, member: Member) -> None:
    Album.objects.filter(pk=album_id).update(deleted=True)
    if decision_id:
        ledger.undo(Decision.objects.get(pk=decision_id), member)
