"""Telling an edit from damage, and from a copy that was still under way when it was read."""

import hashlib
import os
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from io import BufferedReader

from django.db import transaction

from photoapp.base.batches import batched
from photoapp.formats.kinds import UNCOMPRESSED_SUFFIXES, is_raw, is_video, suffix
from photoapp.library.facts import CORRECTED
from photoapp.library.models import File, Photo
from photoapp.library.renditions import discard_renditions

BLOCK = 4096
PROBES = 32
LEAST_LOSS = 0.01
"""Tags at the end of a file can take less of it than this with them."""

PARTLY_SHOWN = "The picture is damaged or cut short, so part of it may be lost."
RUINED = "It was whole when it was last read, and is now damaged or cut short."


@dataclass(frozen=True)
class Outline:
    """What a few blocks tell of a file, and of how it has changed since it was last read.

    Decoders often make do with what is left. But an edit changes the lengths and offsets that a
    file begins with, and no compressed picture has long runs of zeros.
    """

    size: int
    opening: int
    """A checksum of the first block."""
    blanks: int
    """How many of the probed blocks are all zeros."""
    is_ruin: bool
    is_completion: bool
    """More has arrived of what the file held. Some copiers set the size first."""

    @classmethod
    def of(cls, stream: BufferedReader, file: File) -> "Outline":
        size, block = os.fstat(stream.fileno()).st_size, partial(os.pread, stream.fileno(), BLOCK)
        first, blanks = block(0), [False]
        if size > BLOCK and suffix(file.name) not in UNCOMPRESSED_SUFFIXES:
            places = ((size - BLOCK) * (number + 1) // PROBES for number in range(PROBES))
            blanks = [block(place) == bytes(BLOCK) for place in places]
        outline = partial(cls, size, zlib.crc32(first), sum(blanks))
        if not file.photo:
            return outline(is_ruin=False, is_completion=False)

        # The first format kept no opening.
        begins_alike = file.opening in (None, zlib.crc32(first[: file.read_size]))
        is_in_place = begins_alike and size == file.read_size
        is_cut = begins_alike and size < (1 - LEAST_LOSS) * file.read_size
        is_zeroed = file.blanks is not None and sum(blanks) > file.blanks
        is_filled = is_in_place and sum(blanks) < (file.blanks or 0)
        has_grown = begins_alike and size > file.read_size and _begins_with_all(stream, file)
        return outline(
            is_ruin=(is_cut and (is_raw(file.name) or is_video(file.name, first)))
            or (is_zeroed and (is_in_place or blanks[-1])),
            is_completion=is_filled or has_grown or (is_in_place and file.photo.damaged),
        )


def _begins_with_all(stream: BufferedReader, file: File) -> bool:
    digest, step = hashlib.sha256(), 2**20
    for start in range(0, file.read_size, step):
        digest.update(os.pread(stream.fileno(), min(step, file.read_size - start), start))
    return digest.hexdigest() == file.digest


def drop_fragments(photo_ids: Iterable[int]) -> None:
    """Parts of copies that were taken for photos. One stays if it is there, or was spoken of."""
    untouched = {"caption_corrected": False, "turns": 0, "archived": False, "trashed": None}
    for ids in batched(photo_ids):
        gone = Photo.objects.filter(pk__in=ids, missing=True, **untouched)
        gone = gone.exclude(taken_source=CORRECTED).exclude(files__status=File.Status.UNREADABLE)
        unspoken = gone.filter(entries=None, favourites=None)
        for photo in unspoken.exclude(faces__constraints__isnull=False):
            transaction.on_commit(partial(discard_renditions, photo.version))
            photo.files.all().delete()
            photo.delete()
