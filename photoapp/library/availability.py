"""What follows for a photo from where its files lie."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from photoapp.base.batches import batched
from photoapp.library.models import File, Photo


def refresh_availability(photo_ids: Iterable[int]) -> None:
    """Call this when a file of these photos comes or goes, or its folder changes hands."""
    present = File.objects.filter(photo=OuterRef("pk"), status=File.Status.OK)
    for ids in batched(photo_ids):
        Photo.objects.filter(pk__in=ids).update(
            missing=~Exists(present),
            private=~Exists(present.filter(folder__owner=None)),
            indexed=False,  # Search covers the names of files and folders.
        )
