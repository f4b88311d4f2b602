"""Originals on their way out: one file, or many in a ZIP that is written as it is sent."""

import logging
import os
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path, PurePath

from django.db.models import QuerySet
from django.http import FileResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from photoapp.base.batches import batched, listed
from photoapp.base.text import fold
from photoapp.library.fields import printable
from photoapp.library.models import File, Photo
from photoapp.library.originals import Gone, present_file, readable_files
from photoapp.library.stacks import clips_under
from photoapp.library.walking import modified_ns
from photoapp.web.zips import Changed, ZippedFile, zip_length, zipped

logger = logging.getLogger(__name__)

LONGEST_STEM = 60
"""In letters of up to four bytes, where file systems allow 255 bytes."""


def original_response(photo: Photo) -> StreamingHttpResponse:
    """A photo's original, under a name that any system can save. A Live Photo's two in a ZIP."""
    try:
        file = present_file(photo)
        if clips_under([photo.pk]):
            return zip_response(Photo.objects.filter(pk=photo.pk), PurePath(file.shown_name).stem)
        return FileResponse(
            file.path.open("rb"), as_attachment=True, filename=_safe_name(file.shown_name)
        )
    except (Gone, OSError) as error:
        raise File.DoesNotExist("None of this photo's files can be read now.") from error


def _safe_name(name: str) -> str:
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name).strip(". ") or "photo"


def zip_response(photos: QuerySet[Photo], title: str) -> StreamingHttpResponse:
    files = list(_zipped_files(list(photos.values_list("pk", flat=True))))
    name = f"{_safe_name(title)[:LONGEST_STEM]}.zip"
    return StreamingHttpResponse(
        _sent(files),
        content_type="application/zip",
        headers={
            "Content-Disposition": content_disposition_header(True, name),
            "Content-Length": zip_length(files),
        },
    )


def _sent(files: list[ZippedFile]) -> Iterator[bytes]:
    try:
        yield from zipped(files)
    except (Changed, OSError) as error:
        # Short of its stated length, the download is shown as failed.
        logger.warning("A download was cut short: %s", error)


def _zipped_files(photo_ids: list[int]) -> Iterator[ZippedFile]:
    uses, absent = Counter[str](), []
    stems: dict[tuple[int, str], str] = {}
    for tile, photo, file in _with_clips(photo_ids):
        if not file:
            absent.append(photo.name)
            continue
        # Where a still has to be numbered, so is its clip: other programs pair them by name.
        own = PurePath(_safe_name(file.shown_name))
        name = _unused(stems.get((tile, own.stem), own.stem) + own.suffix, uses)
        stems[tile, own.stem] = name.removesuffix(own.suffix)
        read = partial(_read, file.directory, file.name, (file.size, file.modified_ns))
        yield ZippedFile(name, photo.taken, file.size, read)
    if absent:
        if not uses:
            raise Gone("None of these photos can be read now. Is their drive plugged in?")
        lines = ["These could not be read. Is their drive plugged in?", "", *absent]
        note = "\n".join(lines).encode()
        name = _unused("Missing photos.txt", uses)
        yield ZippedFile(name, datetime.now(), len(note), lambda n: map(bytes, batched(note, n)))


def _with_clips(photo_ids: list[int]) -> Iterator[tuple[int, Photo, File | None]]:
    """Each photo and then its clips, with the id of the one that they are shown as, and a file."""
    for tiles in batched(photo_ids):
        clips = clips_under(tiles)
        parts = [(tile, pk) for tile in tiles for pk in (tile, *clips.get(tile, ()))]
        photos = Photo.objects.filter(pk__in=listed(pk for _, pk in parts))
        found = readable_files(photos.only("name", "taken", "digest"))
        by_id = {photo.pk: (photo, file) for photo, file in found}
        yield from ((tile, *by_id[pk]) for tile, pk in parts if pk in by_id)


def _read(directory: str, name: str, scanned: tuple[int, int], block_size: int) -> Iterator[bytes]:
    path = Path(directory, name)

    def check(found: os.stat_result) -> None:
        if (found.st_size, modified_ns(found)) != scanned:
            raise Changed(f"{printable(path)} has changed")

    check(path.lstat())
    with path.open("rb") as source:
        yield from iter(partial(source.read, block_size), b"")
        check(os.fstat(source.fileno()))


def _unused(name: str, uses: Counter[str]) -> str:
    """Gives out names that differ even on a disk that is blind to case."""
    key, candidate = fold(name), name
    while uses[taken := fold(candidate)]:
        uses[key] += 1
        candidate = f"{PurePath(name).stem} ({uses[key]}){PurePath(name).suffix}"
    uses[taken] += 1
    return candidate
