"""The one call to make after anything about a photo has changed."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction

from photoapp.base.batches import batched
from photoapp.library.facts import DERIVED, derive
from photoapp.library.models import Photo
from photoapp.people.models import Face
from photoapp.people.summaries import refresh_people


@transaction.atomic
def photos_changed(photo_ids: Iterable[int | None]) -> None:
    """Their facts and their people's counts follow at once, and stages soon."""
    people: set[int | None] = set()
    for ids in batched(sorted(set(filter(None, photo_ids)))):
        photos = Photo.objects.filter(pk__in=ids)
        photos.update(changed=True)  # Which also locks them.
        news = defaultdict(list)  # Many photos often change alike.
        for photo in photos.defer("sketch").prefetch_related("files"):
            before = {field: getattr(photo, field) for field in DERIVED}
            derive(photo, list(photo.files.all()))
            if new := {f: value for f in DERIVED if (value := getattr(photo, f)) != before[f]}:
                news[repr(new)].append((photo.pk, new))
        for alike in news.values():
            Photo.objects.filter(pk__in=[pk for pk, _ in alike]).update(**alike[0][1])
        people.update(Face.objects.filter(photo__in=ids).values_list("person", flat=True))
    refresh_people(people)
