"""The job that makes H.264 copies. They are renditions: any that is absent can be made again."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.db.models import QuerySet

from clustering.types import Progress
from photoapp.base.disk import flush
from photoapp.library.models import Photo
from photoapp.library.originals import present_file
from photoapp.library.renditions import rendition_path
from photoapp.videos.models import Clip
from photoapp.videos.shifts import Shift, attempt, others_are_waiting, workable_clips

STAGE = "Preparing videos for playing"
END = "end"


def copy_path(photo: Photo) -> Path:
    return rendition_path(photo, "copy").with_suffix(".mp4")


def uncopied() -> QuerySet[Clip]:
    return workable_clips().filter(copy_urgency__gt=Clip.Urgency.NONE)


def awaited() -> QuerySet[Clip]:
    return uncopied().filter(copy_urgency=Clip.Urgency.AWAITED)


def copy_videos(progress: Progress) -> None:
    """Until none is left or other work waits. A video that someone awaits waits for nothing."""
    done = 0
    queue = uncopied().select_related("photo").order_by("-copy_urgency", "photo__duration", "pk")
    while clip := queue.first():
        report = partial(_report, progress, done, done + queue.count())
        report(0)
        is_awaited = clip.copy_urgency == Clip.Urgency.AWAITED
        shift = Shift(report, lambda: False) if is_awaited else Shift(report, _must_give_way)
        problem = attempt(clip, "copy_attempts", partial(_copy_part, clip, shift))
        if problem or copy_path(clip.photo).exists():
            done += 1
            same_version = Clip.objects.filter(
                pk=clip.pk, photo__digest=clip.photo.digest, photo__stereo=clip.photo.stereo
            )
            same_version.update(copy_urgency=Clip.Urgency.NONE, copy_problem=problem)
        if others_are_waiting() and not awaited().exists():
            return


def _must_give_way() -> bool:
    return others_are_waiting() or awaited().exists()


def _report(progress: Progress, done: int, total: int, reached: float) -> None:
    progress(STAGE, done, total)


def _copy_part(clip: Clip, shift: Shift) -> None:
    """The finished parts are the record of progress: each is named for where the next starts."""
    # Imported here to keep FFmpeg out of processes that never open a video.
    from photoapp.formats.video.encoding import encode_part, join_parts
    from photoapp.formats.video.footage import open_container, open_footage
    from photoapp.formats.video.shape import shape_of

    target = copy_path(clip.photo)
    if target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    original = present_file(clip.photo).path
    prefix = f"{target.stem}-until-"
    parts = sorted(target.parent.glob(f"{prefix}*"))
    reached = parts[-1].name.removeprefix(prefix) if parts else "0"
    if reached != END:
        with open_footage(original, clip.offset) as footage, _scratch(target) as scratch:
            shape = shape_of(footage, clip.photo.stereo)
            following = encode_part(footage, shape, float(reached), scratch, shift.is_over)
            reached = END if following is None else f"{following:014.4f}"
            parts.append(_keep(scratch, target.with_name(prefix + reached)))
    if reached == END:
        with open_container(original, clip.offset) as container, _scratch(target) as scratch:
            join_parts(parts, container, scratch)
            _keep(scratch, target)
        for part in parts:
            part.unlink()


@contextmanager
def _scratch(target: Path) -> Iterator[Path]:
    path = target.with_suffix(".partial")
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def _keep(scratch: Path, target: Path) -> Path:
    """Flushed first, or a power cut could leave a hollow file under a finished one's name."""
    flush(scratch)
    return scratch.replace(target)
