"""A video's share of the import: its digest, its tags and a poster. Its people come later."""

import hashlib
from copy import copy
from dataclasses import replace

from photoapp.formats.video.reading import Video, read_video
from photoapp.ingest import identity
from photoapp.ingest.damage import Outline
from photoapp.ingest.outcome import Reading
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
    known = identity.photo_with_content(digest)
    before = known or file.photo
    video = read_video(file.path, before.stereo if before else None)
    edit = None if known else _find_edit(file, digest, outline, video)
    if before and not known and not edit:
        video = read_video(file.path)  # Another video under an old name.

    # A sidecar's face regions say nothing of when.
    metadata = replace(video.metadata, regions=())
    reading = Reading(digest, outline, metadata, edit.photo if edit else known)
    reading.motion = Motion(0, video.browser_type, video.live_id, edit.move if edit else None)
    if not known:
        photo = reading.shown = copy(reading.known) or Photo(first_digest=digest, kind="video")
        thumbnail = make_thumbnail(video.poster)
        photo.digest, photo.sketch = digest, likeness.sketch(thumbnail)
        photo.width, photo.height = video.shape.width, video.shape.height
        photo.duration, photo.stereo = video.duration, video.shape.stereo
        save_rendition(photo, "thumbnail", thumbnail)
    return reading


def _find_edit(file: File, digest: str, outline: Outline, video: Video) -> identity.Edit | None:
    """The video that this one was before it was retagged or turned, or before all had arrived."""
    thumbnail = make_thumbnail(video.poster)
    if file.photo and outline.is_completion and not identity.is_held_elsewhere(file.photo, file):
        # The part that came first may have been taken for another video than the one it replaced.
        ousted = Photo.objects.filter(kind="video", name=file.shown_name, files=None)
        edits = (identity.compare(photo, thumbnail) for photo in ousted)
        completed = identity.Edit(file.photo, likeness.UNMOVED)
        return next((edit for edit in edits if edit and _is_as_long(edit, video)), completed)
    edit = identity.find_edit(file, digest, thumbnail)
    if not edit or identity.is_held_elsewhere(edit.photo, file):
        return None
    return edit if _is_as_long(edit, video) else None


def _is_as_long(edit: identity.Edit, video: Video) -> bool:
    length = edit.photo.duration
    return length is not None and abs(length - video.duration) <= SAME_LENGTH
