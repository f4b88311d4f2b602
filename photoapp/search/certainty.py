"""What a search finds when no guess about a face or an age counts, for a photo or against it."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from photoapp.jobs import tasks
from photoapp.jobs.models import State
from photoapp.library.dated import dated
from photoapp.people.ages import birth_of
from photoapp.people.face_models import FACES_STAGE, TRACKS_STAGE
from photoapp.people.models import Constraint, Face
from photoapp.search.parsing import Clause, Search
from photoapp.search.terms import Term, among, any_of, showing


def beyond_doubt(search: Search) -> Q:
    """Narrows the photos that the search finds to those that it finds by what people have said."""
    certain = _by_answers(search) & has_known_ages(search)
    return certain | search.own_phrase.condition() if certain and search.own_phrase else certain


def _by_answers(search: Search) -> Q:
    wanted = [_confirmed(c) for c in search.clauses if c.people and not c.negated]
    if not (left_out := search.people(negated=True)):
        return Q(*wanted)
    in_doubt = could_be(left_out).filter(photo=OuterRef("pk"))
    return Q(*wanted, is_searched_for_faces(), ~Exists(in_doubt))


def could_be(person_ids: Collection[int]) -> QuerySet[Face]:
    """The unconfirmed faces, but for those that were said to be none of these people."""
    denials = Constraint.objects.in_force().filter(kind=Constraint.Kind.IS_NOT, face=OuterRef("pk"))
    undenied = [
        ~Q(Exists(denials.filter(Q(person=pk) | Q(person__merged_into=pk)))) for pk in person_ids
    ]
    faces = Face.objects.filter(any_of(undenied), confirmed=False, dismissed=False)
    return faces if person_ids else faces.none()


def is_searched_for_faces() -> Q:
    """A still is searched as it is imported, and a video some time after."""
    still = tasks.of(FACES_STAGE).filter(subject=OuterRef("pk")).exclude(state=State.DONE)
    video = tasks.of(TRACKS_STAGE).filter(subject=OuterRef("pk"), state=State.DONE)
    return Q(~Exists(still), ~Q(kind="video") | Q(Exists(video)))


def has_known_ages(search: Search) -> Q:
    """Whoever is asked for at an age is either absent, or of an age that is no guess."""
    known = Q()
    for person in search.aged_people:
        birth, absent = birth_of(person), ~showing([person.pk])
        known &= dated() | absent if birth and not birth.is_guess else absent
    return known


def _confirmed(clause: Clause) -> Q:
    return any_of([_confirmed_term(term) for term in clause.terms])


def _confirmed_term(term: Term) -> Q:
    def confirmed(*ids: int) -> Q:
        return among(Face.objects.filter(person__in=ids, confirmed=True).values("photo"))

    if term.aged:
        return any_of([confirmed(person.pk) & days for person, days in term.aged])
    return confirmed(*term.people) if term.people else term.condition()
