"""The next question: the one whose answer is expected to put the most faces right."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Count, Max, OuterRef, Subquery

from clustering import questions
from photoapp.base.batches import batched
from photoapp.people.access import family_faces, ungrouped_faces
from photoapp.people.models import Edit, Face, Person, Recognition
from photoapp.people.models.person import SET_ASIDE
from photoapp.people.spreading import known
from photoapp.people.spreading.exemplars import REPEATED_TRACK
from photoapp.people.spreading.judge import points_of

FACES_SHOWN = 12
FACES_A_SIDE = 6
REFERENCES_SHOWN = 3
LOOK_AHEAD = 50
"""Questions of each kind that are considered, and counted as left."""
NAME_WORTH = 0.05
"""What giving a face its name is worth, where putting it in the right group is worth 1."""
EVEN_CHANCE_SIZE = 6
"""A group in fewer photos is likelier a stranger than someone whom the family can name."""
LONER_PATIENCE = 5
LEAST_GAIN = 0.1
LEAST_SHARE = 1 / 25_000
"""A question must be worth this much of the library, so that a large one's queue ends too."""

Doubtful = dict[int, list[tuple[int, float]]]
"""For each person, the faces worth asking about with their doubts, the most doubtful first."""


class Kind(StrEnum):
    NAME = "name"
    """Who is this?"""
    LONER = "loner"
    """Who is this one face?"""
    MATCH = "match"
    """Is this group Anna? Are these two groups one person?"""
    CHECK = "check"
    """Which of these are not Anna? Of a single face: is this Anna?"""


class Topic(NamedTuple):
    gain: float
    kind: Kind
    person: int | None
    other: int | None = None
    faces: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.person or self.faces[0]}"


@dataclass(frozen=True)
class Question:
    key: str
    kind: Kind
    person: Person | None
    faces: list[Face]
    other: Person | None = None
    other_faces: list[Face] = field(default_factory=list)
    """The unnamed `other` group's faces, which the answer is about as well."""
    references: list[Face] = field(default_factory=list)
    """Faces of the named person, to compare with."""
    mostly_others: bool = False
    """Most of the faces are probably not the person, so it is quicker to pick those that are."""


def topics() -> list[Topic]:
    """What is worth asking, best first. Faces seen only once come last."""
    floor, unsure = _least_gain(), known.unsure()
    matches = [match for match in _matches() if match.gain >= floor]
    doubtful = _doubtful(unsure, matches)
    found = [
        *_names(unsure, doubtful, floor),
        *matches,
        *_checks(doubtful),
        *_loners(unsure, floor),
    ]
    worthwhile = (topic for topic in found if topic.kind == Kind.NAME or topic.gain >= floor)
    return sorted(worthwhile, key=lambda topic: (topic.kind == Kind.LONER, -topic.gain))


def next_question(open_topics: list[Topic], skipped: Collection[str] = ()) -> Question | None:
    posed = (_pose(topic) for topic in open_topics if topic.key not in skipped)
    return next((question for question in posed if question.faces), None)


def has_naming_questions() -> bool:
    return any(_names(known.unsure(), {}, _least_gain()))


def _least_gain() -> float:
    library_size = Face.objects.aggregate(last=Max("pk"))["last"] or 0
    return max(LEAST_GAIN, LEAST_SHARE * library_size)


def _names(unsure: set[tuple[int, int]], doubtful: Doubtful, floor: float) -> Iterator[Topic]:
    given_up = {person for _, person in unsure if person}
    unknown = Person.objects.wanting_a_name() | Person.objects.filter(pk__in=_returning_strangers())
    unknown = unknown.filter(size__gte=floor).exclude(pk__in=given_up)
    for person, size in unknown.order_by("-size", "pk").values_list("pk", "size")[:LOOK_AHEAD]:
        # The name also opens the way to a pass over the group's doubtful faces.
        doubts = sum(doubt for _, doubt in doubtful.get(person, [])[:FACES_SHOWN])
        is_known = size**2 / (size**2 + EVEN_CHANCE_SIZE**2)
        yield Topic(NAME_WORTH * size + is_known * doubts, Kind.NAME, person)


def _returning_strangers() -> list[int]:
    """Those whose photos have doubled since they were ignored. They may be family after all."""
    ignorings = Edit.objects.filter(person=OuterRef("pk"), field="ignored", decision__undone=None)
    strangers = Person.objects.current().filter(ignored=True, hidden=False, name="", size__gt=1)
    dated = strangers.annotate(
        since=Subquery(ignorings.order_by("-pk").values("decision__made")[:1])
    )
    newer = family_faces().filter(person=OuterRef("pk"), photo__added__gt=OuterRef("since"))
    count = Subquery(newer.values("person").annotate(count=Count("pk")).values("count"))
    return list(dated.filter(size__lte=2 * count).values_list("pk", flat=True))


def _loners(unsure: set[tuple[int, int]], floor: float) -> Iterator[Topic]:
    """Clear faces that are in no group, until a few have turned out to be strangers."""
    if floor >= 1:
        return
    passed_over = {face for face, person in unsure if not person}
    strangers = Person.objects.filter(ignored=True, size=1).count() + len(passed_over)
    clearest = ungrouped_faces().exclude(pk__in=passed_over).values_list("pk", "quality")
    for face, quality in clearest[: max(LONER_PATIENCE - strangers, 0)]:
        yield Topic(quality, Kind.LONER, None, faces=(face,))


def _matches() -> Iterator[Topic]:
    settled = known.settled_pairs()
    unnamed = Person.objects.wanting_a_name()
    likely = unnamed.filter(match__size__gt=0, match__ignored=False, match__hidden=False)
    rows = likely.order_by("-match_gain", "pk").values_list("pk", "match", "match_gain")
    for person, other, gain in rows[:LOOK_AHEAD]:
        if (pair := frozenset((person, other))) not in settled:
            settled.add(pair)  # Two groups are often each other's match.
            yield Topic(gain, Kind.MATCH, person, other)


def _doubtful(unsure: set[tuple[int, int]], matches: list[Topic]) -> Doubtful:
    """A face waits while the same question is open about its whole group."""
    open_matches = {(match.person, match.other) for match in matches}
    set_aside = Person.objects.filter(SET_ASIDE)
    faces = family_faces().filter(confirmed=False, dismissed=False, doubt__gt=0)
    # In the index's own order, so that the query stops when it has enough.
    faces = faces.exclude(REPEATED_TRACK).exclude(guess__in=set_aside).order_by("-doubt", "-pk")
    rows = faces.values_list("pk", "person", "guess", "doubt", "rejected")
    by_person = defaultdict(list)
    for face, group, guess, doubt, rejected in rows[: LOOK_AHEAD * FACES_SHOWN]:
        is_answered = guess in (rejected or ()) or (face, guess) in unsure
        if guess and not is_answered and (group, guess) not in open_matches:
            by_person[guess].append((face, doubt))
    return by_person


def _checks(doubtful: Doubtful) -> Iterator[Topic]:
    named = Person.objects.named().filter(pk__in=doubtful, size__gt=0)
    for person in named.values_list("pk", flat=True):
        for batch in batched(doubtful[person], FACES_SHOWN):
            faces, doubts = zip(*batch, strict=True)
            yield Topic(sum(doubts), Kind.CHECK, person, faces=faces)


def _pose(topic: Topic) -> Question:
    key, kind = topic.key, topic.kind
    if topic.person is None:
        return Question(key, kind, None, list(family_faces().filter(pk__in=topic.faces)))
    people = Person.objects.with_portraits()
    person = people.get(pk=topic.person)
    if kind == Kind.NAME:
        return Question(key, kind, person, _cross_section(person, FACES_SHOWN))
    if kind == Kind.MATCH:
        other = people.get(pk=topic.other or 0)
        faces = _cross_section(person, FACES_A_SIDE)
        if other.name:
            return Question(key, kind, person, faces, other, references=_references(other, faces))
        return Question(key, kind, person, faces, other, _cross_section(other, FACES_A_SIDE))

    def chance(face: Face) -> float:
        if face.person_id == person.pk:
            return 1 - face.doubt
        return face.doubt / 2 if face.person_id else face.doubt

    faces = sorted(family_faces().filter(pk__in=topic.faces), key=chance, reverse=True)
    mostly_others = sum(map(chance, faces)) < len(faces) / 2
    return Question(
        key, kind, person, faces, references=_references(person, faces), mostly_others=mostly_others
    )


def _cross_section(group: Person, count: int) -> list[Face]:
    """The group's portrait, then its most different faces."""
    theirs = family_faces().filter(person=group).defer(None)
    model = Recognition.get().active
    sample = list(theirs.filter(exemplar=True, model=model).order_by("pk"))
    if group.portrait_id not in [face.pk for face in sample]:
        sample += theirs.filter(pk=group.portrait_id or 0, model=model)
    if len(sample) < min(count, group.size):
        return list(theirs.order_by("-confirmed", "-quality", "pk")[:count])
    first = next((row for row, face in enumerate(sample) if face.pk == group.portrait_id), 0)
    points = points_of([face.vector for face in sample], model)
    return [sample[row] for row in questions.varied(points, count, first)]


def _references(person: Person, beside: list[Face]) -> list[Face]:
    """The person's confirmed faces from about the same time, since children change so quickly."""
    vouched = list(family_faces().filter(person=person, exemplar=True, confirmed=True))
    if not vouched or not beside:
        return [person.portrait] if person.portrait else []
    then = sorted(face.photo.taken for face in beside)[len(beside) // 2]
    vouched.sort(key=lambda face: (abs(face.photo.taken - then).days // 365, -face.quality))
    return vouched[:REFERENCES_SHOWN]
