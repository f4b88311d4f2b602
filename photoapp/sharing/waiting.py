"""Photos that a link would carry but for a guess, and the answer that releases them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from photoapp.accounts.models import Member
from photoapp.base.errors import Refusal
from photoapp.library.models import Photo
from photoapp.library.paging import NEWEST_FIRST
from photoapp.people import answers
from photoapp.people.access import family_faces, visible_people
from photoapp.people.ledger import Contradiction, decide
from photoapp.people.models import Decision, Face, Person
from photoapp.search.certainty import beyond_doubt, could_be, has_known_ages, is_searched_for_faces
from photoapp.sharing.contents import found_photos, search_of
from photoapp.sharing.models import ShareLink
from photoapp.web.tags import counted


@dataclass
class Doubts:
    """What has to be said of some faces before their photos are shared."""

    suggested: dict[Person, list[Face]]
    """To be confirmed as each person."""
    others: list[Face]
    """To be ruled out as any of `left_out`."""
    left_out: list[Person]


def waiting_photos(link: ShareLink) -> QuerySet[Photo]:
    if not (certain := beyond_doubt(search := search_of(link))):
        return Photo.objects.none()
    answerable = is_searched_for_faces() & has_known_ages(search)
    return NEWEST_FIRST.sort(found_photos(link).filter(~certain, answerable))


def doubts_in(photos: Sequence[Photo], link: ShareLink, member: Member) -> Doubts:
    search = search_of(link)
    faces = family_faces().filter(photo__in=photos).order_by("-photo__taken", "pk")
    guesses = faces.filter(person__in=search.people(negated=False), confirmed=False)
    suggested = defaultdict(list)
    for face in guesses.prefetch_related("person"):
        assert face.person
        suggested[face.person].append(face)
    left_out = list(visible_people(member).filter(pk__in=search.people(negated=True)))
    others = (faces & could_be([person.pk for person in left_out])).exclude(pk__in=guesses)
    return Doubts(dict(suggested), list(others), left_out)


def release(member: Member, doubts: Doubts, odd: Collection[Face] = ()) -> Decision:
    """One answer about these faces and no others. The `odd` ones are not vouched for."""
    cleared = [face.pk for face in doubts.others if face not in odd]
    lines = []
    try:
        with decide(member) as entry:
            for person, faces in doubts.suggested.items():
                marked = [face for face in faces if face in odd]
                kept = [face for face in faces if face not in odd]
                answer = answers.Answer(faces, marked, person, portraits=kept)
                lines.append(answers.confirm(entry, answer))
            if cleared and doubts.left_out:
                for person in doubts.left_out:
                    entry.reject(cleared, person)
                names = " or ".join(map(str, doubts.left_out))
                lines.append(f"Marked {counted(len(cleared), 'face')} as not {names}")
            if not lines:
                raise Refusal("No faces were chosen.")
            entry.decision.summary = ". ".join(lines)
    except Contradiction:
        raise Refusal("Someone has answered otherwise meanwhile, so nothing was changed.") from None
    return entry.decision
