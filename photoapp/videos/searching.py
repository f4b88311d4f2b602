"""The stage that finds the people in videos, a passage at a time."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from django.db.models import QuerySet

from photoapp.jobs.schedule import Need, Shift, Steps
from photoapp.library.models import Photo
from photoapp.library.originals import present_file
from photoapp.people.face_models import TRACKS_STAGE, active_models, basis_of, to_search
from photoapp.people.intake import Search, is_as_it_was, note_failure
from photoapp.people.models import Recognition

DECODING_THREADS = 2
"""Decoding costs as much as the search, and no photos are being imported meanwhile."""


def _needs(photos: QuerySet[Photo]) -> Iterable[Need]:
    """A Live Photo's clip is left out: its still shows the same people."""
    models = Recognition.get().active
    for video in to_search(photos.filter(kind="video", top=None, trashed=None), TRACKS_STAGE):
        seconds = video.duration or 0
        # The shortest first, so that one long tape does not keep the others waiting.
        yield Need(video.pk, basis_of(video, models), rank=seconds, size=max(round(seconds), 1))


def _search_passage(photo: Photo, shift: Shift) -> Search:
    # Imported here to keep the vision libraries out of processes that never look at a face.
    from clustering.faces.shots import Look
    from clustering.faces.tracking import follow
    from photoapp.formats.video.footage import open_footage
    from photoapp.formats.video.shape import shape_of
    from photoapp.videos import tracks
    from photoapp.videos.looking import looks_at

    def until_shift_ends(looks: Iterator[Look]) -> Iterator[Look]:
        for count, look in enumerate(looks):
            if count and shift.is_over(look.seconds):
                return
            yield look

    models = active_models()
    with open_footage(present_file(photo).path, threads=DECODING_THREADS) as footage:
        shape = shape_of(footage, photo.stereo)
        with closing(looks_at(footage, shape, shift.start)) as looks:
            ending = follow(until_shift_ends(looks), models, tracks.crop)
            found = [tracks.save_portraits(photo, track) for track in ending]
        return tracks.reconcile(photo, footage, models, found, shift)


def _store(passages: dict[Photo, Search]) -> None:
    from photoapp.videos import tracks

    for photo, passage in passages.items():
        if is_as_it_was(photo):
            tracks.store(photo, passage)


STEPS = Steps(
    "Looking for people in videos",
    Photo.objects.all(),
    prepare=_search_passage,
    store=_store,
    fail=note_failure,
    needs=_needs,
)
