"""What follows at once from an answer. The work is bounded, however large the library is."""

from django.db.models import Case, Q, QuerySet, When

from clustering import questions
from photoapp.jobs.queue import enqueue
from photoapp.people.models import Decision, Face, Person, comparable_faces
from photoapp.people.moves import UNGROUPED, Move, people_in
from photoapp.people.placing import place
from photoapp.people.spreading import known
from photoapp.people.spreading.exemplars import adjust_exemplars
from photoapp.people.spreading.judge import Judge, points_of
from photoapp.people.spreading.survey import SURVEY_JOB
from photoapp.people.spreading.weighing import weigh_faces, weigh_groups
from photoapp.people.summaries import refresh_people

FACES_AT_ONCE = 300
"""With no more unconfirmed faces than this, all are weighed at once."""
NEAREST = 100
EXEMPLARS_AT_ONCE = 1000
GROUPS_AT_ONCE = 8


def spread(decision: Decision, people: set[int], *, attract: bool, release: bool) -> list[Move]:
    """Weigh again the faces nearest to a decision, and leave the rest to a background survey.

    With `attract`, faces that now clearly belong to one of `people` join them. With `release`,
    those that no longer can leave them. Returns the moves.
    """
    about = decision.constraints.filter(face__isnull=False).values("face")
    answered = comparable_faces().filter(pk__in=about)
    owners = dict(answered.filter(quality__gt=0).values_list("pk", "person"))
    strays = [face for face, person in owners.items() if person is None]
    moves = place(_alike(strays), decision) if attract and len(strays) > 1 else []
    people = people | people_in(moves)
    refresh_people(people)
    adjust_exemplars(people, owners)

    judge, unconfirmed = Judge(EXEMPLARS_AT_ONCE), comparable_faces().filter(confirmed=False)
    reaches_further = unconfirmed[FACES_AT_ONCE:].exists()
    nearest = _nearest(unconfirmed, answered, people) if reaches_further else unconfirmed
    attracting, releasing = people if attract else (), people if release else ()
    findings = weigh_faces(
        judge, nearest, known.unsure(), attracting=attracting, releasing=releasing
    )
    drawn = place(findings.moves, decision)
    refresh_people(people_in(drawn))
    findings.save_questions()
    if groups := _likeliest_groups(people, others_too=not reaches_further):
        weigh_groups(judge, groups, known.settled_pairs()).save_questions()

    if reaches_further:
        Person.objects.filter(pk__in=people).update(unsettled_by=decision if attract else None)
        enqueue(SURVEY_JOB)
    return moves + drawn


def _alike(strays: list[int]) -> list[Move]:
    """Rejected faces that are alike become a new group, which then draws in others like them."""
    few = Face.objects.filter(pk__in=strays[:FACES_AT_ONCE])
    rows = few.values_list("pk", "photo", "model", "vector")
    faces, photos, models, vectors = zip(*rows, strict=True)
    sets = questions.alike_sets(points_of(vectors, models[0]), models[0])
    return [
        Move(faces[row], UNGROUPED, -1 - number)
        for number, alike in enumerate(sets)
        if len({photos[row] for row in alike}) == len(alike)
        for row in alike
    ]


def _nearest(faces: QuerySet[Face], answered: QuerySet[Face], people: set[int]) -> QuerySet[Face]:
    """What the answer is likeliest to change: the faces beside it, and its people's doubts."""
    ids = faces.values_list("pk", flat=True)
    beside = ids.filter(photo__in=answered.values("photo"))
    doubtful = ids.filter(guess__in=people).order_by("-doubt")
    return Face.objects.filter(pk__in=[*beside[:NEAREST], *doubtful[:NEAREST]])


def _likeliest_groups(people: set[int], *, others_too: bool) -> list[int]:
    """The unnamed groups that the answer concerns, and then the largest."""
    concerned = Q(pk__in=people) | Q(match__in=people)
    groups = Person.objects.wanting_a_name().filter(Q() if others_too else concerned)
    ranked = groups.order_by(Case(When(concerned, then=0), default=1), "-size", "pk")
    return list(ranked.values_list("pk", flat=True)[:GROUPS_AT_ONCE])
