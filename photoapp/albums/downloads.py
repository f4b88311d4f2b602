"""Originals on their way out: one file, or many in a ZIP that is written as it is sent."""

import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from pathlib import PurePath
from typing import Any, BinaryIO
from zipfile import ZipFile, ZipInfo

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from photoapp.batches import batched
from photoapp.library.fields import printable
from photoapp.library.models import Photo
from photoapp.library.originals import Gone, present_file
from photoapp.text import fold

BLOCK_SIZE = 1 << 20
ZIP_DATES = datetime(1980, 1, 1), datetime(2107, 12, 31)
LONGEST_STEM = 60
"""In letters of up to four bytes, where file systems allow 255 bytes."""


def open_file(photo: Photo) -> tuple[BinaryIO, str] | None:
    """A photo's original, and a name for it that any system can save."""
    try:
        file = present_file(photo)
        # What a copy is called in someone's private folder is private too.
        name = photo.name if file.folder.owner_id else printable(file.name)
        return file.path.open("rb"), safe_name(name)
    except (Gone, OSError):
        return None


def safe_name(name: str) -> str:
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name).strip(". ") or "photo"


def zip_response(photos: QuerySet[Photo], title: str) -> StreamingHttpResponse:
    photo_ids = list(photos.values_list("pk", flat=True))
    name = f"{safe_name(title)[:LONGEST_STEM]}.zip"
    return StreamingHttpResponse(
        filter(None, _zipped(photo_ids)),
        content_type="application/zip",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


class _Pipe(io.RawIOBase):
    """Holds what is written until it is drained. It cannot seek, so ZipFile never goes back."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, data: Any) -> int:
        self.held += data
        return len(data)

    def drain(self) -> bytes:
        data, self.held = bytes(self.held), bytearray()
        return data


def _zipped(photo_ids: list[int]) -> Iterator[bytes]:
    pipe, names, absent = _Pipe(), _Names(), []
    with ZipFile(pipe, "w") as archive:
        for photo in _in_turn(photo_ids):
            if not (opened := open_file(photo)):
                absent.append(photo.name)
                continue
            source, name = opened
            taken = min(max(photo.taken, ZIP_DATES[0]), ZIP_DATES[1])
            entry = ZipInfo(names.unused(name), taken.timetuple()[:6])
            entry.external_attr = 0o100644 << 16
            # Knowing the size lets ZipFile choose 64-bit fields for a file of 4 GB.
            entry.file_size = os.fstat(source.fileno()).st_size
            with source, archive.open(entry, "w") as target:
                while block := source.read(BLOCK_SIZE):
                    target.write(block)
                    yield pipe.drain()
        if absent:
            note = "These could not be read. Is their drive plugged in?\n\n" + "\n".join(absent)
            archive.writestr(names.unused("Missing photos.txt"), note)
    yield pipe.drain()


def _in_turn(photo_ids: list[int]) -> Iterator[Photo]:
    for ids in batched(photo_ids):
        photos = Photo.objects.in_bulk(ids)
        yield from (photos[pk] for pk in ids if pk in photos)


class _Names:
    """Gives out names that differ even on a disk that is blind to case."""

    def __init__(self) -> None:
        self.uses: Counter[str] = Counter()

    def unused(self, name: str) -> str:
        path, candidate = PurePath(name), name
        while self.uses[fold(candidate)]:
            self.uses[fold(name)] += 1
            candidate = f"{path.stem} ({self.uses[fold(name)]}){path.suffix}"
        self.uses[fold(candidate)] += 1
        return candidate
