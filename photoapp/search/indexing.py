"""Keeps the words and labels that search reads in step with the photos."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePath

from django.db.models import QuerySet

from photoapp.base.batches import insert_rows
from photoapp.base.text import tidy
from photoapp.jobs import tasks
from photoapp.jobs.schedule import Need, Shift, Steps
from photoapp.library.fields import printable
from photoapp.library.models import File, Photo
from photoapp.places.atlas import name_place
from photoapp.search.models import Label, Word
from photoapp.search.words import phrase_key, runs_in, words_in

INDEX_STAGE = "index"
LONGEST_LABEL = 200
# How cameras and scanners count their files, and the hexadecimal names that apps give.
_SERIAL = re.compile(
    r"^(img|dsc[nf]?|mvi|vid|pxl|sam|dji|pict|scan|image)[ _-]?e?\d+|^[\da-f-]{32,}", re.IGNORECASE
)

Labels = set[tuple[str, str]]
"""Each as its kind and its text."""
Labelling = Label.photos.through


def is_indexing(photos: QuerySet[Photo]) -> bool:
    waiting = photos.filter(pk__in=tasks.waiting(INDEX_STAGE))
    return waiting.exists() or photos.filter(changed=True).exists()


def _labels_of(photo: Photo, shift: Shift) -> Labels:
    labels = {(Label.Kind.KEYWORD.value, tidy(word)[:LONGEST_LABEL]) for word in photo.keywords}
    if photo.lat is not None and photo.lon is not None:
        labels |= name_place((photo.lat, photo.lon)).items()
    return labels


def _store(labels: dict[Photo, Labels]) -> None:
    photos = list(labels)
    paths, words = _paths_of(photos), []
    for photo in photos:
        spellings = set(_spellings_of(photo, labels[photo], paths[photo.pk]))
        words += [(photo.pk, spelling.encode()) for spelling in spellings]

    label_ids = {
        (kind, text): Label.objects.get_or_create(
            kind=kind, text=text, defaults={"key": phrase_key(text)}
        )[0].pk
        for kind, text in set().union(*labels.values())
    }

    Word.objects.filter(photo__in=photos).delete()
    insert_rows(Word, ["photo_id", "spelling"], words)
    Labelling.objects.filter(photo__in=photos).delete()
    pairs = [(photo.pk, label_ids[label]) for photo in photos for label in labels[photo]]
    insert_rows(Labelling, ["photo_id", "label_id"], pairs)


def _spellings_of(photo: Photo, labels: Labels, paths: list[PurePath]) -> Iterator[str]:
    """What somebody wrote holds phrases. A camera's IMG_1985 must not pass for one."""
    names = {photo.name, *(path.name for path in paths)}
    written = {photo.caption, *photo.keywords, *filter(None, map(_title_in, names))}
    written.update(folder for path in paths for folder in path.parent.parts)
    for text in written:
        yield from runs_in(text)
    for text in {*names, *photo.people_hints, *(text for _, text in labels)} - written:
        yield from words_in(text)


def _title_in(file_name: str) -> str:
    """What somebody wrote of it, if anything."""
    title = _SERIAL.sub("", file_name).strip()
    is_worded = " " in title or sum(map(str.isalpha, words_in(PurePath(title).stem))) > 1
    return title if is_worded else ""


def _paths_of(photos: list[Photo]) -> dict[int, list[PurePath]]:
    """Where the photos lie below their roots."""
    files = File.objects.filter(photo__in=photos, status=File.Status.OK)
    paths = defaultdict(list)
    for photo_id, root, *parts in files.values_list("photo", "folder__path", "directory", "name"):
        paths[photo_id].append(PurePath(printable(Path(*parts)).removeprefix(printable(root))))
    return paths


STEPS = Steps(
    "Preparing search",
    Photo.objects.all(),
    prepare=_labels_of,
    store=_store,
    needs=lambda photos: map(Need, photos.values_list("pk", flat=True)),
    batch=500,
)
