"""Faces that the detector missed."""

from photoapp.library.models import File, Photo
from photoapp.people.intake import SAME_FACE_OVERLAP, overlap
from photoapp.people.models.faces import Box, Face

WHOLE_PICTURE: Box = (0, 0, 1, 1)


def face_at(photo: Photo, box: Box) -> Face:
    """The face in that box. If none is known there, one is added for a worker to describe."""
    known = photo.faces.exclude(origin=Face.Origin.UNSEEN)
    nearest = max(known, key=lambda face: overlap(face.box, box), default=None)
    if nearest and overlap(nearest.box, box) >= SAME_FACE_OVERLAP:
        return nearest
    Photo.objects.filter(pk=photo.pk).update(face_models="")
    photo.files.filter(status=File.Status.OK).update(queued=True, worker="")
    return _add(photo, Face.Origin.DRAWN, box)


def unseen_face(photo: Photo) -> Face:
    """A stand-in for someone who is in the photo with no face to see."""
    return _add(photo, Face.Origin.UNSEEN, WHOLE_PICTURE)


def _add(photo: Photo, origin: str, box: Box) -> Face:
    x, y, w, h = box
    return photo.faces.create(origin=origin, x=x, y=y, w=w, h=h)
