"""From a decoded picture to its rows of faces."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from django.db.models import Q
from PIL import Image

from clustering.faces import FaceModels, FoundFace
from clustering.types import POOR_QUALITY
from photoapp.base.batches import listed, update_rows
from photoapp.base.errors import NotNow, Refusal
from photoapp.formats.geometry import WHOLE_PICTURE, Box, pair_up
from photoapp.library.models import Photo
from photoapp.people.models import Chip, Face, PairEvidence, Recognition
from photoapp.people.portraits import save_portrait
from photoapp.people.summaries import refresh_people

Mover = Callable[[Box], Box]

STILL_ALIKE = 0.4
"""No retouching takes a face's vector further than this from what it was, as a cosine."""
FACES_TO_COMPARE = 3


@dataclass(frozen=True)
class Sighting:
    found: FoundFace
    face_id: int | None
    """The row that already stands for this face."""
    fields: Mapping[str, object] = field(default_factory=dict)
    """What else its row is to say."""


@dataclass(frozen=True)
class Search:
    model: str
    sightings: list[Sighting]
    known: list[int]
    """The faces of the photo, or of that stretch of the video, when the search began."""

    def is_stale(self, photo: Photo) -> bool:
        return self.known != [face.pk for face in seen_faces(photo)]


def seen_faces(photo: Photo) -> list[Face]:
    return list(photo.faces.exclude(origin=Face.Origin.UNSEEN).order_by("pk")) if photo.pk else []


def boxes(faces: Sequence[Face] | Sequence[FoundFace]) -> list[Box]:
    return [Box(*face.box) for face in faces]


def find_faces(
    photo: Photo, views: list[Image.Image], models: FaceModels, tagged: Sequence[Box], move: Mover
) -> Search:
    """Every face in the picture. Those known before keep their rows, and so their answers.

    `tagged` are boxes that hold a face whatever the detector says. `move` tells where an edit
    has taken the known faces. The second of a stereo photo's `views` helps to describe them.
    """
    pixels, known = np.asarray(views[0]), seen_faces(photo)
    if len(views) > 1:
        from clustering.faces.stereo import find_in_views  # It brings SciPy, which few need.

        found = find_in_views([pixels, np.asarray(views[1])], models)
    else:
        found = models.find(pixels)
    places = [move(box) for box in boxes(known)]
    pairs = pair_up(boxes(found), places)
    sightings = [
        Sighting(face, known[pairs[index]].pk if index in pairs else None)
        for index, face in enumerate(found)
    ]
    for index, (face, place) in enumerate(zip(known, places, strict=True)):
        if index not in pairs.values() and place.is_in_frame and face.constraints.exists():
            described = models.describe(pixels, place.intersection(WHOLE_PICTURE))
            sightings.append(Sighting(described, face.pk))
    placed = pair_up(tagged, boxes([sighting.found for sighting in sightings]))
    sightings += [
        Sighting(models.describe(pixels, box), None, {"origin": Face.Origin.DRAWN})
        for index, box in enumerate(tagged)
        if index not in placed
    ]
    for sighting in sightings:
        save_portrait(photo, views[0], sighting.found.box)
    return Search(models.name, sightings, [face.pk for face in known])


def shows_other_people(photo: Photo, image: Image.Image, move: Mover, models: FaceModels) -> bool:
    """School portraits, say, differ in nothing but the face."""
    clear = [
        face
        for face in sorted(seen_faces(photo), key=lambda face: -face.quality)
        if face.model == models.name and face.quality > POOR_QUALITY and move(face.box).is_in_frame
    ]
    pixels = np.asarray(image)
    return bool(clear) and not any(
        models.describe(pixels, move(face.box)).vector @ np.frombuffer(face.vector, np.float32)
        >= STILL_ALIKE
        for face in clear[:FACES_TO_COMPARE]
    )


def store_faces(photo: Photo, search: Search) -> None:
    refresh_people(replace_faces(photo, search))


def replace_faces(photo: Photo, search: Search) -> set[int | None]:
    """Returns the people who are then to be counted again."""
    known = photo.faces.in_bulk(search.known) if search.known else {}
    people = {face.person_id for face in known.values()}
    if known:
        PairEvidence.objects.filter(Q(first__in=known) | Q(second__in=known)).delete()
    for sighting in search.sightings:
        face = known.pop(sighting.face_id or 0, None) or Face(photo=photo)
        for name, value in sighting.fields.items():
            setattr(face, name, value)
        _store_description(face, sighting.found, search.model)
    if known:  # Not found again. Those that someone spoke of keep their rows.
        Face.objects.filter(pk__in=known, constraints=None).delete()
        for face in Face.objects.filter(pk__in=known):
            _lose_sight_of(face)
    return people


def move_faces(photo_ids: Iterable[int], move: Mover) -> None:
    """Keep the boxes on their faces until the search, which the change calls for, finds them."""
    faces = Face.objects.filter(photo__in=listed(photo_ids)).exclude(origin=Face.Origin.UNSEEN)
    moved = ((*move(Box(*box)), pk) for *box, pk in faces.values_list(*Box._fields, "pk"))
    update_rows(Face, Box._fields, moved)
    for track in faces.filter(glimpses__isnull=False):
        track.glimpses = [[at, *move(Box(*box))] for at, *box in track.glimpses or ()]
        track.save(update_fields=["glimpses"])


def is_as_it_was(photo: Photo) -> bool:
    """Whether a search of it still applies. It stays so until the transaction ends."""
    Recognition.take_turn()
    now = Photo.objects.select_for_update().filter(pk=photo.pk).first()
    return now is not None and now.version == photo.version


def note_failure(photo: Photo, reason: Refusal) -> None:
    if not isinstance(reason, NotNow):
        photo.files.update(reason=f"Not all of it could be searched for people. {reason}")


def _store_description(face: Face, found: FoundFace, model: str) -> None:
    face.box, face.quality, face.vector = found.box, found.quality, found.vector.tobytes()
    face.model, face.grouping = model, Face.Grouping.NEW
    face.exemplar = face.exemplar and found.quality > 0
    is_new = face.pk is None
    face.save()
    Chip(face=face, jpeg=found.chip).save(force_insert=is_new)


def _lose_sight_of(face: Face) -> None:
    """A face that was cropped away leaves its person in the photo, and every answer standing."""
    face.origin, face.box, face.model, face.vector = Face.Origin.UNSEEN, WHOLE_PICTURE, "", b""
    face.start = face.end = face.glimpses = None
    face.exemplar, face.guess, face.doubt = False, None, 0
    if not face.confirmed:
        face.person, face.dismissed = None, True
    face.save()
