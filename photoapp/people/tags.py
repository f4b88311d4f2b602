"""Names that other programs put on faces become decisions, below any given in Kindred."""

from collections import defaultdict
from collections.abc import Sequence

from photoapp.base.text import fold
from photoapp.formats.geometry import CLOCKWISE, WHOLE_PICTURE, pair_up
from photoapp.formats.tags import Region
from photoapp.library.models import Photo
from photoapp.people.exclusions import excluded_people
from photoapp.people.intake import Mover, boxes, seen_faces
from photoapp.people.ledger import decide
from photoapp.people.models import Constraint, Decision, Edit, Face, Person

Kind, Source = Constraint.Kind, Decision.Source


def are_all_placed(photo: Photo, regions: Sequence[Region]) -> bool:
    """Whether the photo already has a face for each region."""
    return not regions or len(_pairs(photo, regions)) == len(regions)


def confirmed_regions(photo: Photo, move: Mover) -> list[Region]:
    """The photo's names, as tags for an edited copy of it."""
    return [
        Region(face.person.name, box.intersection(WHOLE_PICTURE))
        for face in seen_faces(photo)
        if face.confirmed and face.person and face.person.name
        if (box := move(face.box)).is_in_frame
    ]


def copy_names(photo: Photo, twin: Photo) -> None:
    """Between two audiences' rows of one picture."""
    orientation = CLOCKWISE[(twin.turns - photo.turns) % 4]
    adopt_names(twin, confirmed_regions(photo, lambda box: box.turned(orientation)), "a copy")


def adopt_names(photo: Photo, regions: Sequence[Region], told_by: str = "the face tags") -> None:
    """One decision for the photo, and none if the tags say nothing new. Call this in a turn."""
    if not regions:
        return
    pairs = _pairs(photo, regions)
    said = defaultdict(list)
    statements = Constraint.objects.filter(face__in=[face for face, _ in pairs]).order_by("pk")
    for statement in statements.select_related("decision", "person"):
        said[statement.face_id].append(statement)

    people: dict[str, Person | None] = {fold(name): _person_called(name) for _, name in pairs}
    news = [
        (face, name)
        for face, name in pairs
        if fold(name)
        and not _was_taken_back(name, people[fold(name)], said[face.pk])
        and _may_name(face, people[fold(name)], said[face.pk], photo)
    ]
    if not news:
        return
    names = ", ".join(dict.fromkeys(name for _, name in news))
    # The file goes unnamed, because it may turn private while its photo stays the family's.
    summary = f"Read {names} from {told_by} of a photo"
    with decide(None, summary, source=Source.TAG, overrule=True) as entry:
        for face, name in news:
            # A name that only a private file gives must not spread to the family's photos.
            group = None if photo.private else _bare_group(face, people)
            person = people[fold(name)] or group or Person.objects.create()
            people[fold(name)] = person
            if not person.name:
                person.name = name
                entry.edit(person, name=name)
            entry.confirm([face.pk], person)


def _pairs(photo: Photo, regions: Sequence[Region]) -> list[tuple[Face, str]]:
    faces = seen_faces(photo)
    pairs = pair_up([region.box for region in regions], boxes(faces))
    return [(faces[face], regions[region].name) for region, face in sorted(pairs.items())]


def _person_called(name: str) -> Person | None:
    """Whoever has the name, or else had it: old tags still mean someone who was renamed since."""
    key = fold(name)
    if person := Person.objects.named().filter(name_key=key).order_by("-confirmed_size").first():
        return person
    namings = Edit.objects.filter(field="name").order_by("-pk")
    rows = namings.values_list("person", "value", "decision__source", "decision__undone")
    for person_id, earlier, source, undone in rows:
        if source == Source.TAG and fold(str(earlier)) == key:
            person = Person.objects.get(pk=person_id).current
            if not (undone and person.name):
                return person
    return None


def _was_taken_back(name: str, person: Person | None, said: list[Constraint]) -> bool:
    """An undone name may still stand in a sidecar, even one that Kindred wrote."""
    return any(
        statement.person.current == person
        or name in statement.person.edits.filter(field="name").values_list("value", flat=True)
        for statement in said
        if statement.person and statement.kind == Kind.IS and statement.decision.undone
    )


def _may_name(face: Face, person: Person | None, said: list[Constraint], photo: Photo) -> bool:
    tags = [statement for statement in said if statement.decision.source == Source.TAG]
    answers = [each for each in said if each not in tags and not each.decision.undone]
    if any(answer.kind in (Kind.IS, Kind.NOT_A_FACE) for answer in answers):
        return False
    if person is None:
        return True
    excluded = excluded_people(face.rejected, photo.taken, {person.pk: person.born})
    tagged_already = any(tag.person and tag.person.current == person for tag in tags[-1:])
    return not tagged_already and person.pk not in excluded


def _bare_group(face: Face, taken: dict[str, Person | None]) -> Person | None:
    """The face's group, if nothing was ever said of it: the name then spreads as a suggestion."""
    group = face.person
    if not group or group in taken.values() or group.edits.exists() or group.constraints.exists():
        return None
    return group
