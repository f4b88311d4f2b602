"""Faces that the detector missed."""

from photoapp.formats import geometry
from photoapp.formats.geometry import Box
from photoapp.library.models import Photo
from photoapp.people.face_models import search_again
from photoapp.people.intake import seen_faces
from photoapp.people.models import Face

ON_A_KNOWN_FACE = 0.3
"""A box that overlaps a known one this much was drawn around the same face."""


def face_at(photo: Photo, box: Box) -> Face:
    """The face in that box. If none is known there, one is added for a worker to describe."""

    def overlap(face: Face) -> float:
        return face.box.overlap(geometry.Box(*box))

    nearest = max(seen_faces(photo), key=overlap, default=None)
    if nearest and overlap(nearest) >= ON_A_KNOWN_FACE:
        return nearest
    search_again(Photo.objects.filter(pk=photo.pk))
    return _add(photo, Face.Origin.DRAWN, box)


def unseen_face(photo: Photo) -> Face:
    """A stand-in for someone who is in the photo with no face to see."""
    return _add(photo, Face.Origin.UNSEEN, geometry.WHOLE_PICTURE)


def _add(photo: Photo, origin: str, box: Box) -> Face:
    x, y, w, h = box
    return photo.faces.create(origin=origin, x=x, y=y, w=w, h=h)
