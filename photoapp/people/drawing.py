"""Faces that the detector missed."""

from photoapp.formats.geometry import WHOLE_PICTURE, Box
from photoapp.library.models import Photo
from photoapp.people.face_models import search_again
from photoapp.people.intake import seen_faces
from photoapp.people.models import Face

ON_A_KNOWN_FACE = 0.3
"""A box that overlaps a known one this much was drawn around the same face."""


def face_at(photo: Photo, box: Box) -> Face:
    """The face in that box. If none is known there, one is added for a worker to describe."""
    nearest = max(seen_faces(photo), key=lambda face: face.box.overlap(box), default=None)
    if nearest and nearest.box.overlap(box) >= ON_A_KNOWN_FACE:
        return nearest
    search_again(Photo.objects.filter(pk=photo.pk))
    return photo.faces.create(origin=Face.Origin.DRAWN, **box._asdict())


def unseen_face(photo: Photo) -> Face:
    """A stand-in for someone who is in the photo with no face to see."""
    return photo.faces.create(origin=Face.Origin.UNSEEN, **WHOLE_PICTURE._asdict())
