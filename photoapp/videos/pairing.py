"""The stage that pairs Live Photos again when a half has gone, or the rules have changed."""

from collections.abc import Iterable

from django.db.models import QuerySet

from photoapp.jobs.schedule import Need, Steps
from photoapp.library.models import File, Photo
from photoapp.library.stacks import pair_clips
from photoapp.people.changes import photos_changed

PAIRING_STAGE = "live photos"


def _shots_of(photos: Iterable[Photo]) -> list[tuple[int, int, str]]:
    """Each as photo, root and identifier. A still with no file is known by the clip under it."""
    halves = File.objects.exclude(live_id="")
    own = halves.filter(photo__in=photos).values_list("photo", "folder", "live_id")
    beneath = halves.filter(stack__in=photos).values_list("stack", "folder", "live_id")
    return [*own, *beneath]


def _needs(photos: QuerySet[Photo]) -> Iterable[Need]:
    return {Need(photo_id) for photo_id, _, _ in _shots_of(photos)}


def _store(photos: dict[Photo, None]) -> None:
    shots = {(folder_id, live_id) for _, folder_id, live_id in _shots_of(list(photos))}
    photos_changed(set().union(*(pair_clips(*shot) for shot in shots)))


STEPS = Steps(
    "Pairing Live Photos",
    Photo.objects.all(),
    prepare=lambda photo, shift: None,
    store=_store,
    needs=_needs,
    batch=100,
)
