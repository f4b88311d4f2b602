"""A relative who knows everyone: the labels, answering the review's questions."""

from collections import Counter
from collections.abc import Iterator, Sequence

from clustering.types import quiet
from photoapp.evaluation.labels import Labels
from photoapp.jobs import queue as jobs
from photoapp.jobs.models import Job, State
from photoapp.people import answers
from photoapp.people.answers import Action, Answer
from photoapp.people.models import Face, Person
from photoapp.people.review import Kind, Question, next_question, topics
from photoapp.people.spreading.survey import SURVEY_JOB, survey


class Relative:
    """One answer is a name, a yes or no, or a pass over the faces shown.

    Marking odd faces before giving a name or a yes is a pass as well, so it counts as two.
    """

    def __init__(self, labels: Labels) -> None:
        self.truth = dict(zip(labels.faces, labels.people, strict=True))
        self.spent = 0

    def review(self, budget: int) -> Iterator[int]:
        """Answer until the budget or the queue runs out, yielding the count after each question."""
        skipped: set[str] = set()
        while self.spent < budget:
            _finish_surveys()
            question = self.choose(skipped)
            if question is None:
                return
            action, answer = self.respond(question)
            cost = 2 if answer.odd and question.kind != Kind.CHECK else 1
            if self.spent + cost > budget:
                skipped.add(question.key)
                continue
            answers.give(None, action, answer, overrule=True)
            self.spent += cost
            yield self.spent

    def choose(self, skipped: set[str]) -> Question | None:
        return next_question(topics(), skipped)

    def respond(self, question: Question) -> tuple[Action, Answer]:
        person, other = question.person, question.other
        faces = question.faces + question.other_faces
        portraits = question.faces[:1] + question.other_faces[:1]
        name = getattr(other or person, "name", "")
        who = name or self._mostly(question.other_faces or faces)
        odd = [face for face in faces if self.truth.get(face.pk) != who]
        if question.kind == Kind.CHECK:
            return answers.confirm, Answer(faces, odd, person)
        if question.kind in (Kind.NAME, Kind.LONER):
            if not who:
                return answers.ignore, Answer(faces, person=person)
            known = Person.objects.named().filter(name=who).first()
            return answers.name, Answer(faces, odd, person, portraits, known, who)
        if all(face in odd for face in question.faces):
            return answers.separate, Answer(faces, (), person, portraits, other)
        return answers.name if name else answers.merge, Answer(faces, odd, person, portraits, other)

    def _mostly(self, faces: Sequence[Face]) -> str:
        """Whom most of the faces show. Empty if they are all unlabelled bystanders."""
        votes = Counter(self.truth[face.pk] for face in faces if face.pk in self.truth)
        return votes.most_common(1)[0][0] if votes else ""


def _finish_surveys() -> None:
    for job in Job.objects.unfinished().filter(kind=SURVEY_JOB):
        survey(quiet)
        jobs.finish(job, State.DONE)
