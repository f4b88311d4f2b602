"""From a decoded picture to its rows of faces."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from django.db.models import Q
from PIL import Image

from photoapp.library.models import Photo
from photoapp.people.models import Chip, Face, PairEvidence
from photoapp.people.models.faces import Box
from photoapp.people.portraits import save_portrait
from photoapp.people.summaries import refresh_people

if TYPE_CHECKING:
    from clustering.faces import FaceModels, FoundFace

SAME_FACE_OVERLAP = 0.3
"""Detectors frame a face differently, but two boxes that share this much hold the same one."""


@dataclass(frozen=True)
class Sighting:
    found: "FoundFace"
    face_id: int | None
    """The row that already stands for this face."""


def find_faces(photo: Photo, image: Image.Image, models: "FaceModels") -> list[Sighting]:
    """Every face in the picture. Those known before keep their rows, and so their answers."""
    pixels = np.asarray(image)
    unmatched = models.find(pixels)
    sightings = []
    for face in photo.faces.exclude(origin=Face.Origin.UNSEEN) if photo.pk else []:
        nearest = max(unmatched, key=lambda found: overlap(found.box, face.box), default=None)
        if nearest and overlap(nearest.box, face.box) >= SAME_FACE_OVERLAP:
            unmatched = [found for found in unmatched if found is not nearest]
            sightings.append(Sighting(nearest, face.pk))
        elif face.constraints.exists():
            sightings.append(Sighting(models.describe(pixels, face.box), face.pk))
    sightings += [Sighting(found, None) for found in unmatched]
    for sighting in sightings:
        save_portrait(photo, image, sighting.found.box)
    return sightings


def store_faces(photo: Photo, sightings: list[Sighting], *, searched_before: bool) -> None:
    known = photo.faces.in_bulk() if searched_before else {}
    people = {face.person_id for face in known.values()}
    if known:
        PairEvidence.objects.filter(Q(first__in=known) | Q(second__in=known)).delete()
    for sighting in sightings:
        face = known.pop(sighting.face_id or 0, None) or Face(photo=photo)
        store_description(face, sighting.found, photo.face_models)
    if known:
        Face.objects.filter(pk__in=known, constraints=None).delete()
    refresh_people(people)


def store_description(face: Face, found: "FoundFace", model: str) -> None:
    face.box, face.quality, face.vector = found.box, found.quality, found.vector.tobytes()
    face.model, face.grouping = model, Face.Grouping.NEW
    is_new = face.pk is None
    face.save()
    Chip(face=face, jpeg=found.chip).save(force_insert=is_new)


def overlap(first: Box, second: Box) -> float:
    """The area that two boxes share, as a part of the area that they cover."""
    (ax, ay, aw, ah), (bx, by, bw, bh) = first, second
    width = max(min(ax + aw, bx + bw) - max(ax, bx), 0)
    height = max(min(ay + ah, by + bh) - max(ay, by), 0)
    return width * height / max(aw * ah + bw * bh - width * height, 1e-12)
