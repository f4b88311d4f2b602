"""Marking a video as stereo, where its file does not say so."""

from functools import partial

from django.db import transaction

from photoapp.formats.geometry import SIDES, STACKED, Box
from photoapp.library.likeness import sketch
from photoapp.library.models import Photo
from photoapp.library.originals import present_file
from photoapp.library.renditions import discard_renditions, make_thumbnail
from photoapp.people.changes import photos_changed
from photoapp.people.intake import move_faces
from photoapp.people.moves import turn

LAYOUTS = {"": "An ordinary video", SIDES: "3D, side by side", STACKED: "3D, top and bottom"}


def mark_stereo(photo: Photo, layout: str) -> None:
    """Show one view of the video, or the whole frame again, and search it afresh."""
    # Imported here to keep FFmpeg out of processes that never open a video.
    from photoapp.formats.video.reading import read_video

    video = read_video(present_file(photo).path, layout)
    with turn():
        photo = Photo.objects.select_for_update().get(pk=photo.pk)
        if photo.stereo == layout:
            return
        transaction.on_commit(partial(discard_renditions, photo.version))
        move_faces([photo.pk], partial(_between_layouts, photo.stereo, layout))
        photo.stereo, photo.width, photo.height = layout, video.shape.width, video.shape.height
        photo.sketch = sketch(make_thumbnail(video.poster))
        photo.save()
        photos_changed([photo.pk])


def _between_layouts(old: str, new: str, box: Box) -> Box:
    """A face of the second view comes to lie about where it is in the first."""
    x, y, w, h = box
    if old:
        x, y, w, h = (x / 2, y, w / 2, h) if old == SIDES else (x, y / 2, w, h / 2)
    if new == SIDES:
        x, w = 2 * x - (x + w / 2 > 0.5), 2 * w
    elif new == STACKED:
        y, h = 2 * y - (y + h / 2 > 0.5), 2 * h
    return Box(x, y, w, h)
