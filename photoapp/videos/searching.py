"""The job that finds the people in videos, a passage at a time."""

import math
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet, Sum

from clustering.types import Progress
from photoapp.library.models import Photo
from photoapp.library.originals import present_file
from photoapp.people.face_models import active_models
from photoapp.people.models import Recognition
from photoapp.videos.models import Clip
from photoapp.videos.shifts import Shift, attempt, others_are_waiting, workable_clips

STAGE = "Looking for people in videos"
GIVEN_UP = "Not all of it could be searched for people."
DECODING_THREADS = 2
"""Decoding costs as much as the search, and no photos are being imported meanwhile."""


def unsearched() -> QuerySet[Clip]:
    """A Live Photo's clip is left out: its still shows the same people."""
    videos = workable_clips().filter(photo__kind="video", photo__still=None)
    return videos.exclude(photo__face_models__in=Recognition.get().good_enough)


def search_videos(progress: Progress, retry: bool = False) -> None:
    """Until none is left or other work waits. `retry` ends the pause after a disk's trouble."""
    if retry:
        Clip.objects.exclude(paused_until=None).update(paused_until=None)
    total = _seconds_left()
    # The shortest first, so that one long tape does not keep the others waiting.
    while clip := unsearched().select_related("photo").order_by("photo__duration", "pk").first():
        left = _seconds_left()
        total = max(total, left)
        report = partial(_report, progress, total, total - left - clip.searched_until)
        report(clip.searched_until)
        shift = Shift(report, others_are_waiting)
        if problem := attempt(clip, "search_attempts", partial(_search_passage, clip, shift)):
            _give_up(clip.photo, problem)
        if others_are_waiting():
            return


def _seconds_left() -> float:
    return unsearched().aggregate(left=Sum(F("photo__duration") - F("searched_until")))["left"] or 0


def _report(progress: Progress, total: float, before: float, reached: float) -> None:
    progress(STAGE, max(round(min(before + reached, total)), 0), max(round(total), 0))


def _search_passage(clip: Clip, shift: Shift) -> None:
    # Imported here to keep the vision libraries out of processes that never look at a face.
    from clustering.faces.shots import Look
    from clustering.faces.tracking import follow
    from photoapp.formats.video.footage import open_footage
    from photoapp.formats.video.shape import shape_of
    from photoapp.videos import tracks
    from photoapp.videos.looking import looks_at

    photo, models = clip.photo, active_models()
    purpose = f"{photo.version} {models.name}"
    start = clip.searched_until if clip.searched_for == purpose else 0
    stop = math.inf

    def until_shift_ends(looks: Iterator[Look]) -> Iterator[Look]:
        nonlocal stop
        for count, look in enumerate(looks):
            if count and shift.is_over(look.seconds):
                stop = look.seconds
                return
            yield look

    with open_footage(present_file(photo).path, threads=DECODING_THREADS) as footage:
        shape = shape_of(footage, photo.stereo)
        with closing(looks_at(footage, shape, start)) as looks:
            ending = follow(until_shift_ends(looks), models, tracks.crop)
            found = [tracks.save_portraits(photo, track) for track in ending]
        passage = tracks.reconcile(photo, footage, shape, models, found, start, stop)

    with transaction.atomic():
        Recognition.take_turn()
        if Photo.objects.get(pk=photo.pk).version != photo.version:
            return
        tracks.store(photo, passage, models.name)
        finished = stop == math.inf
        Clip.objects.filter(pk=clip.pk).update(
            searched_for=purpose, searched_until=0 if finished else stop
        )
        Photo.objects.filter(pk=photo.pk).update(face_models=models.name if finished else "")


def _give_up(photo: Photo, problem: str) -> None:
    Photo.objects.filter(pk=photo.pk).update(face_models=Recognition.get().active)
    photo.files.update(reason=f"{GIVEN_UP} {problem}")
