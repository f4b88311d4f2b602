"""Keeps the words and labels that search reads in step with the photos."""

from collections import defaultdict
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet

from clustering.types import Progress
from photoapp.albums.models import Label, Word
from photoapp.base.batches import insert_rows
from photoapp.base.text import tidy
from photoapp.library.fields import printable
from photoapp.library.models import File, Photo
from photoapp.places.atlas import name_places
from photoapp.search.words import phrase_key, words_in

INDEX_JOB = "index"
BATCH_SIZE = 500
LONGEST_LABEL = 200

Labelling = Label.photos.through


def unindexed() -> QuerySet[Photo]:
    # Written with `in`, because SQLite uses no index for `NOT indexed`.
    return Photo.objects.filter(indexed__in=[False])


def index_photos(progress: Progress) -> None:
    # The slow first look-up happens here, where it holds no lock.
    name_places(list(unindexed().exclude(lat=None).values_list("lat", "lon")[:1]))  # type: ignore[arg-type]
    done = 0
    while left := unindexed().count():
        progress("Preparing search", done, done + left)
        done += _index_batch()


@transaction.atomic
def _index_batch() -> int:
    photos = list(unindexed().select_for_update()[:BATCH_SIZE])
    labels, paths = _labels_of(photos), _paths_of(photos)
    words = []
    for photo in photos:
        texts = [photo.name, photo.caption, *photo.people_hints, *paths[photo.pk]]
        texts += [text for _, text in labels[photo.pk]]
        words += [(photo.pk, word.encode()) for word in set(words_in(" ".join(texts)))]
    label_ids = {
        (kind, text): Label.objects.get_or_create(
            kind=kind, text=text, defaults={"key": phrase_key(text)}
        )[0].pk
        for kind, text in set().union(*labels.values())
    }

    Word.objects.filter(photo__in=photos).delete()
    insert_rows(Word, ["photo_id", "spelling"], words)
    Labelling.objects.filter(photo__in=photos).delete()
    pairs = [(photo_id, label_ids[label]) for photo_id in labels for label in labels[photo_id]]
    insert_rows(Labelling, ["photo_id", "label_id"], pairs)
    return Photo.objects.filter(pk__in=labels).update(indexed=True)


def _labels_of(photos: list[Photo]) -> dict[int, set[tuple[str, str]]]:
    labels = {
        photo.pk: {(Label.Kind.KEYWORD.value, tidy(k)[:LONGEST_LABEL]) for k in photo.keywords}
        for photo in photos
    }
    points = {p.pk: (p.lat, p.lon) for p in photos if p.lat is not None and p.lon is not None}
    for photo_id, place in zip(points, name_places(list(points.values())), strict=True):
        labels[photo_id] |= place.items()
    return labels


def _paths_of(photos: list[Photo]) -> dict[int, list[str]]:
    """Where the photos lie below their roots. What private folders are called stays private."""
    files = File.objects.filter(photo__in=photos, status=File.Status.OK, folder__owner=None)
    paths = defaultdict(list)
    for photo_id, root, *parts in files.values_list("photo", "folder__path", "directory", "name"):
        paths[photo_id].append(printable(Path(*parts)).removeprefix(printable(root)))
    return paths
