"""Everything that someone can say about faces and people. Pages and `evaluate` both come here.

An answer lists the faces that were on the screen, and vouches for no others. Each action writes
its statements and returns the line for the history.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from photoapp.accounts.models import Member
from photoapp.base.errors import Refusal
from photoapp.formats.geometry import Box
from photoapp.library.models import Photo
from photoapp.people import drawing
from photoapp.people.access import family_faces
from photoapp.people.doubles import check_once
from photoapp.people.ledger import Entry, decide
from photoapp.people.models import Decision, Face, Person
from photoapp.people.moves import turn
from photoapp.web.tags import counted


@dataclass(frozen=True)
class Answer:
    faces: Sequence[Face] = ()
    odd: Sequence[Face] = ()
    """Those of `faces` that were marked as someone else."""
    person: Person | None = None
    """Whom the page was about."""
    portraits: Sequence[Face] = ()
    """The faces that stood for `person` and `other` on the page."""
    other: Person | None = None
    name: str = ""
    """With no `other`, the name of someone new."""
    born: date | None = None
    unnamed: bool = False
    """The page showed `person` without a name, which a relative may have given since."""
    alone: bool = False
    """The page showed the faces without the rest of their group."""
    photo: Photo | None = None
    """In place of `faces`: someone in this photo, in `box` or else with no face to see."""
    box: Box | None = None
    twice: bool = False
    """`other` really is in the photo more than once."""

    @property
    def kept(self) -> list[Face]:
        return [face for face in self.faces if face not in self.odd]

    @property
    def leaves_others(self) -> bool:
        """Whether an unnamed group has faces that the page did not so much as mention."""
        group = self.person
        if not (self.alone and group) or group.name:
            return False
        return group.faces.exclude(pk__in=_ids(self.faces)).exists()


Action = Callable[[Entry, Answer], str]


@turn()
def give(
    member: Member | None, action: Action, answer: Answer, *, overrule: bool = False
) -> Decision:
    """Record an answer and spread it. Read its rows in the same `turn`, lest they go stale."""
    with decide(member, overrule=overrule) as entry:
        if photo := answer.photo:
            face = drawing.face_at(photo, answer.box) if answer.box else drawing.unseen_face(photo)
            answer = replace(answer, faces=[face], odd=())
        if answer.other and (photo or answer.alone) and not answer.twice:
            for face in answer.faces:
                check_once(face, answer.other.current)
        if answer.leaves_others:
            entry.set_apart(answer.person)
            answer = replace(answer, person=None)
        entry.decision.summary = action(entry, answer)
    if action in (name, move) and (more := _newly_suggested(entry, answer)):
        entry.decision.summary += f", and suggested {more:,} more"
    entry.decision.save()
    return entry.decision


def name(entry: Entry, answer: Answer) -> str:
    """These faces are this person, and so, as a suggestion, is the rest of their unnamed group."""
    kept = _some(answer.kept)
    group = answer.person if _still_stand_for(kept, answer.person) else None
    person = answer.other.current if answer.other else group or Person.objects.create()
    if not answer.other:
        entry.edit(person, name=_typed_name(answer))
    entry.confirm(_ids(kept), group or person)
    entry.reject(_ids(answer.odd), group or person)
    if group:
        _recognise(entry, group)
        entry.merge(group, person)
        vouched_for = family_faces().filter(person=group, confirmed=True)
        kept = [*kept, *vouched_for.exclude(pk__in=_ids(answer.faces))]
    return f"Named {_count(kept)} {person.name or answer.name}"


def confirm(entry: Entry, answer: Answer) -> str:
    """These are the person, all but the odd ones."""
    person = _anchored(entry, answer.person, answer.portraits)
    _some(answer.faces)
    entry.confirm(_ids(answer.kept), person)
    entry.reject(_ids(answer.odd), person)
    if not answer.kept:
        return f"Marked {_count(answer.odd)} as not {_called(person)}"
    ruled_out = f", and ruled out {len(answer.odd)}" if answer.odd else ""
    return f"Confirmed {_count(answer.kept)} as {_called(person)}{ruled_out}"


def reject(entry: Entry, answer: Answer) -> str:
    person = _anchored(entry, answer.person, answer.portraits, sparing=answer.faces)
    entry.reject(_ids(_some(answer.faces)), person)
    return f"Marked {_count(answer.faces)} as not {_called(person)}"


def move(entry: Entry, answer: Answer) -> str:
    """These faces alone are someone else."""
    person = answer.other.current if answer.other else Person.objects.create()
    if not answer.other:
        entry.edit(person, name=_typed_name(answer))
    entry.confirm(_ids(_some(answer.faces)), person)
    return f"Named {_count(answer.faces)} {person.name or answer.name}"


def split(entry: Entry, answer: Answer) -> str:
    """These faces are one other person, who has no name yet."""
    person = _anchored(entry, answer.person, answer.portraits, sparing=answer.faces)
    someone = Person.objects.create()
    entry.confirm(_ids(_some(answer.faces)), someone)
    entry.separate(someone, person)
    return f"Split {_count(answer.faces)} off from {_called(person)}"


def merge(entry: Entry, answer: Answer) -> str:
    first, second = (person.current for person in _pair(answer))
    if answer.unnamed and first != second and first.name and second.name:
        entry.dispute_edit(first, "name")
        entry.dispute_edit(second, "name")
    for person in (first, second):
        theirs = [face for face in answer.kept if face.person_id == person.pk]
        entry.confirm(_ids(theirs), person)
        if not theirs:
            _anchored(entry, person, answer.portraits)
    # Whoever has a name, or else more faces, keeps their address.
    swap = not second.name and (bool(first.name) or first.size > second.size)
    absorbed, kept = (second, first) if swap else (first, second)
    entry.reject(_ids(answer.odd), kept)
    entry.merge(absorbed, kept)
    if absorbed.born and not kept.born:
        entry.edit(kept, born=absorbed.born)
    if not kept.name:
        return "Joined two groups into one person"
    return f"Merged {absorbed.name or 'a group'} into {kept.name}"


def separate(entry: Entry, answer: Answer) -> str:
    first, second = _pair(answer)
    if first.current != second.current:
        for person, other in ((first, second), (second, first)):
            _anchored(entry, person, answer.portraits)
            theirs = [face for face in answer.kept if face.person_id == person.current.pk]
            entry.reject(_ids(theirs), other)
    entry.separate(first, second)
    if not (first.name or second.name):
        return "Marked two groups as different people"
    return f"Marked a group as not {second.name or first.name}"


def dismiss(entry: Entry, answer: Answer) -> str:
    """The marked ones are not faces. With none marked, none is."""
    crops = _some(answer.odd or answer.faces)
    entry.dismiss(_ids(crops))
    return f"Marked {counted(len(crops), 'crop')} as not a face"


def ignore(entry: Entry, answer: Answer) -> str:
    """These faces are a stranger, along with the rest of their unnamed group.

    `other` is the same stranger, ignored before.
    """
    faces = _some(answer.kept or answer.portraits)
    whole_group = answer.person and _still_stand_for(faces, answer.person)
    stranger = answer.person if answer.person and whole_group else Person.objects.create()
    entry.confirm(_ids(faces), stranger)
    entry.reject(_ids(answer.odd), stranger)
    entry.edit(stranger, ignored=True)
    if answer.other and answer.other.current.ignored:
        entry.merge(answer.other, stranger)
        return f"Ignored {counted(len(faces), 'more face')} of a stranger"
    return "Ignored a stranger"


def unsure(entry: Entry, answer: Answer) -> str:
    entry.unsure(_ids(answer.faces), answer.person, answer.other)
    return "Answered “not sure”"


def describe(entry: Entry, answer: Answer) -> str:
    """Set a name and a birth date. If the name means `other`, the two are one person."""
    person = _anchored(entry, answer.person, answer.portraits)
    if answer.other:
        summary = merge(entry, answer)
        if answer.born and answer.born != person.born:
            entry.set_birth(answer.other.current, answer.born)
        return summary
    changes = []
    if answer.name != person.name:
        entry.edit(person, name=_typed_name(answer))
        _recognise(entry, person)
        changes.append(f"renamed {_called(person)} to {answer.name}")
    if answer.born != person.born:
        entry.set_birth(person, answer.born)
        changes.append(f"{'set' if answer.born else 'removed'} {answer.name}’s birth date")
    if not changes:
        raise Refusal("Nothing was changed.")
    summary = " and ".join(changes)
    return summary[0].upper() + summary[1:]


def choose_cover(entry: Entry, answer: Answer) -> str:
    if len(answer.faces) != 1:
        raise Refusal("Select one face to use as the cover.")
    person = _anchored(entry, answer.person, answer.faces)
    entry.confirm(_ids(answer.faces), person)
    entry.edit(person, cover=answer.faces[0].pk)
    return f"Chose a cover for {_called(person)}"


def hide(entry: Entry, answer: Answer) -> str:
    person = _anchored(entry, answer.person, answer.portraits)
    entry.edit(person, hidden=True)
    return f"Hid {_called(person)}"


def show(entry: Entry, answer: Answer) -> str:
    person = _anchored(entry, answer.person, answer.portraits)
    entry.edit(person, hidden=False, ignored=False)
    return f"Brought {_called(person)} back"


ABOUT_FACES = name, confirm, reject, move, split, dismiss, ignore, unsure
ABOUT_PEOPLE = merge, separate, describe, choose_cover, hide, show
ACTIONS: dict[str, Action] = {action.__name__: action for action in ABOUT_FACES + ABOUT_PEOPLE}
OUT_OF_DATE = "Those faces were regrouped while the page was open, so nothing was changed."


def _newly_suggested(entry: Entry, answer: Answer) -> int:
    """How many faces took on the name that was given, beside those confirmed."""
    named = Face.objects.filter(pk=(answer.kept or answer.faces)[0].pk).values("person")
    theirs = family_faces().filter(person__in=named, confirmed=False).values_list("pk", flat=True)
    if not answer.other:
        return theirs.count()
    return len({move.face for move in entry.moves}.intersection(theirs))


def _anchored(
    entry: Entry, person: Person | None, portraits: Sequence[Face], sparing: Sequence[Face] = ()
) -> Person:
    """The person, with a confirmed face.

    A bare group can dissolve in the next reclustering. What is said of it must outlast that, so it
    is tied to the face that stood for it on the page.
    """
    if person is None:
        raise Refusal("Choose a person first.")
    person = person.current
    if person.name or person.faces.filter(confirmed=True).exists():
        return person
    theirs = [face for face in portraits if face.person_id == person.pk]
    if not theirs:
        raise Refusal(OUT_OF_DATE)
    unspared = [face.pk for face in theirs if face not in sparing]
    entry.confirm(unspared[:1], person)
    return person


def _recognise(entry: Entry, person: Person) -> None:
    """Someone who is given a name is a stranger no longer."""
    if person.ignored:
        entry.edit(person, ignored=False)


def _pair(answer: Answer) -> tuple[Person, Person]:
    if not answer.other:
        raise Refusal(
            f"There is nobody else called {answer.name}." if answer.name else "Choose a person."
        )
    if not answer.person or answer.person == answer.other:
        raise Refusal("Choose someone else.")
    return answer.person, answer.other


def _still_stand_for(faces: Sequence[Face], group: Person | None) -> bool:
    """Whether what is said of these faces is said of their whole group, as it is by now."""
    if group is None or group.name or group.merged_into_id:
        return False
    theirs = [face for face in faces if face.person_id == group.pk]
    vouched_for = group.faces.filter(confirmed=True).exists()
    return len(theirs) * 2 > len(faces) and vouched_for == any(face.confirmed for face in theirs)


def _typed_name(answer: Answer) -> str:
    if not answer.name:
        raise Refusal("Type a name first.")
    return answer.name


def _some(faces: Sequence[Face]) -> Sequence[Face]:
    if not faces:
        raise Refusal("No faces were chosen.")
    return faces


def _ids(faces: Sequence[Face]) -> list[int]:
    return [face.pk for face in faces]


def _count(faces: Sequence[Face]) -> str:
    return counted(len(faces), "face")


def _called(person: Person) -> str:
    return person.name or "an unnamed person"
