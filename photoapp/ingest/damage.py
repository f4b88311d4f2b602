"""Telling an edit from damage, and from a copy that was still under way when it was read."""

import os
import zlib
from dataclasses import dataclass
from io import BufferedReader

from photoapp.library.models import File

OPENING_BYTES = 4096
LEAST_LOSS = 0.01
"""Tags at the end of a file can take less of it than this with them."""

PARTLY_SHOWN = "The picture is damaged or cut short, so part of it may be lost."
RUINED = "It was whole when it was last read, and is now damaged or cut short."


@dataclass(frozen=True)
class Outline:
    """A file's size and first bytes. An edit changes the lengths and offsets that those hold."""

    size: int
    first_bytes: bytes

    @classmethod
    def of(cls, stream: BufferedReader) -> "Outline":
        return cls(os.fstat(stream.fileno()).st_size, os.pread(stream.fileno(), OPENING_BYTES, 0))

    @property
    def opening(self) -> int:
        return zlib.crc32(self.first_bytes)

    def begins_like(self, file: File) -> bool:
        """Whether the content begins as it did when the file was last read."""
        return (
            bool(file.read_size) and zlib.crc32(self.first_bytes[: file.read_size]) == file.opening
        )

    def is_cut_from(self, file: File) -> bool:
        """For RAW files and videos, which decode without complaint when their end is gone."""
        return self.begins_like(file) and self.size < (1 - LEAST_LOSS) * file.read_size

    def completes(self, file: File) -> bool:
        """Whether more has arrived of what the file held. Some copiers set the size first."""
        was_partial = file.photo and (file.photo.damaged or file.photo.kind == "video")
        return bool(was_partial) and self.begins_like(file)
