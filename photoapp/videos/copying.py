"""The stage that makes H.264 copies. They are renditions: any that is absent is made again."""

import uuid
from collections.abc import Iterable
from pathlib import Path

from django.db.models import QuerySet

from photoapp.base.disk import draft, put_in_place
from photoapp.jobs import tasks
from photoapp.jobs.models import State
from photoapp.jobs.schedule import Need, Shift, Steps
from photoapp.library.models import Photo
from photoapp.library.originals import present_file
from photoapp.library.renditions import rendition_path
from photoapp.videos.models import Clip

COPY_STAGE = "video copies"
END = "end"
LAST = 10**9
"""The rank of a clip that only brings a photo to life. Of videos, the shortest go first."""


def copy_path(photo: Photo) -> Path:
    return rendition_path(photo, "copy").with_suffix(".mp4")


def need_of(clip: Clip) -> Need:
    is_live = clip.offset or clip.photo.top_id
    return Need(clip.pk, clip.photo.version, rank=LAST if is_live else clip.photo.duration or 0)


def has_failed(clip: Clip) -> bool:
    return (
        tasks.of(COPY_STAGE)
        .filter(subject=clip.pk, state__in=[State.FAILED, State.PAUSED])
        .exists()
    )


def _needs(photos: QuerySet[Photo]) -> Iterable[Need]:
    clips = Clip.objects.filter(photo__in=photos.filter(missing=False, trashed=None))
    return (need_of(clip) for clip in clips.select_related("photo") if not clip.plays_as_it_is)


def _may_be_of_stills(copy: Path) -> bool:
    """The first version of this stage copied a motion photo's track of stills."""
    from photoapp.formats.video.footage import MOST_STILLS, open_container

    with open_container(copy) as container:
        return container.streams.video[0].frames <= MOST_STILLS


def _copy_part(clip: Clip, shift: Shift) -> None:
    """The finished parts are the record of progress: each is named for where the next starts."""
    # Imported here to keep FFmpeg out of processes that never open a video.
    from photoapp.formats.video.encoding import encode_part, join_parts
    from photoapp.formats.video.footage import open_container, open_footage
    from photoapp.formats.video.shape import shape_of

    target = copy_path(clip.photo)
    if target.exists() and not _may_be_of_stills(target):
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    original = present_file(clip.photo).path
    prefix = f"{target.stem}-until-"
    parts = sorted(target.parent.glob(f"{prefix}*"))
    reached = parts[-1].name.removeprefix(prefix) if parts else "0"
    for abandoned in target.parent.glob(f"{target.stem}.*.partial"):
        abandoned.unlink(missing_ok=True)
    with draft(target.with_suffix(f".{uuid.uuid4().hex}.partial")) as scratch:
        if reached != END:
            with open_footage(original, clip.offset) as footage:
                shape = shape_of(footage, clip.photo.stereo)
                following = encode_part(footage, shape, float(reached), scratch, shift.is_over)
            reached = END if following is None else f"{following:014.4f}"
            shift.check_claim()
            parts.append(put_in_place(scratch, target.with_name(prefix + reached)))
        if reached == END:
            with open_container(original, clip.offset) as container:
                join_parts(parts, container, scratch)
            shift.check_claim()
            put_in_place(scratch, target)
            for part in parts:
                part.unlink()


STEPS = Steps(
    "Preparing videos for playing", Clip.objects.select_related("photo"), _copy_part, needs=_needs
)
