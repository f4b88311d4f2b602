"""A video's share of the import: its digest, its tags and a poster. Its people come later."""

import hashlib
from dataclasses import replace

from photoapp.formats.video.reading import Video, read_video
from photoapp.ingest import identity
from photoapp.ingest.damage import Outline
from photoapp.ingest.outcome import Reading
from photoapp.ingest.privacy import place
from photoapp.library import likeness
from photoapp.library.models import File, Photo
from photoapp.library.originals import opened
from photoapp.library.renditions import make_thumbnail, save_rendition
from photoapp.videos.intake import Motion

SAME_LENGTH = 0.1
"""Seconds. A video that was trimmed is a new one, because its tracks no longer fit it."""


def read(file: File, outline: Outline) -> Reading:
    with opened(file) as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    video = read_video(file.path)
    # A sidecar's face regions say nothing of when.
    metadata = replace(video.metadata, regions=())
    reading = Reading(digest, outline, metadata, place(file, digest, metadata))
    if reading.placing.lagging(file):
        return reading
    known, edit = identity.photo_with_content(digest, reading.placing.audience), None
    if not known:
        marked = video
        if file.photo and file.photo.stereo != video.shape.stereo:
            marked = read_video(file.path, file.photo.stereo)
        if edit := _find_edit(file, reading, marked):
            video = marked
    reading.known = edit.photo if edit else known
    reading.motion = Motion(0, video.browser_type, video.live_id, edit.move if edit else None)
    if not known:
        photo = reading.shown = reading.to_show("video")
        thumbnail = make_thumbnail(video.poster)
        photo.digest, photo.sketch = digest, likeness.sketch(thumbnail)
        photo.width, photo.height = video.shape.width, video.shape.height
        photo.duration, photo.stereo = video.duration, video.shape.stereo
        save_rendition(photo, "thumbnail", thumbnail)
    return reading


def _find_edit(file: File, reading: Reading, video: Video) -> identity.Edit | None:
    """The video that this one was before it was retagged or turned, or before all had arrived."""
    thumbnail, outline = make_thumbnail(video.poster), reading.outline
    if file.photo and outline.is_completion and not identity.is_held_elsewhere(file.photo, file):
        # The part that came first may have been taken for another video than the one it replaced.
        ousted = Photo.objects.filter(kind="video", name=file.shown_name, files=None)
        ousted = ousted.filter(file.photo.audience.q())
        edits = (identity.compare(photo, thumbnail) for photo in ousted)
        completed = identity.Edit(file.photo, likeness.UNMOVED)
        return next((edit for edit in edits if edit and _is_as_long(edit, video)), completed)
    edit = identity.find_edit(file, reading.digest, thumbnail, reading.placing.audience)
    if not edit or identity.is_held_elsewhere(edit.photo, file):
        return None
    return edit if _is_as_long(edit, video) else None


def _is_as_long(edit: identity.Edit, video: Video) -> bool:
    length = edit.photo.duration
    return length is not None and abs(length - video.duration) <= SAME_LENGTH
