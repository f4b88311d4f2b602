"""A ZIP archive (PKWARE's APPNOTE.TXT) that is written as it is sent, and whose length is known.

A file's checksum can only follow it, unless it is read twice, and Java's ZipInputStream allows that
only for deflated files. So each is "deflated" into stored blocks (RFC 1951, 3.2.4), which add five
bytes apiece. Neither zlib nor a ZIP writer built on it promises where its blocks end.
"""

import struct
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

STORED_BLOCK = 0xFFFF
MAX_16, MAX_32 = 0xFFFF, 0xFFFFFFFF
DATES = datetime(1980, 1, 1), datetime(2107, 12, 31)
DEFLATED, SIZES_FOLLOW_AND_UTF8 = 8, 0x0808
PLAIN, ZIP64, MADE_ON_UNIX = 20, 45, 3 << 8
ORDINARY_FILE = 0o100644 << 16
LAST_BLOCK = b"\x01\x00\x00\xff\xff"


class Changed(Exception):
    """A file is no longer what the archive's length was reckoned from."""


@dataclass(frozen=True, slots=True)
class ZippedFile:
    name: str
    date: datetime
    size: int
    read: Callable[[int], Iterable[bytes]]
    """Gives the content in pieces of that many bytes, of which only the last may be shorter."""

    @property
    def packed_size(self) -> int:
        blocks = -(-self.size // STORED_BLOCK)
        return self.size + 5 * blocks + len(LAST_BLOCK)


def zip_length(files: Sequence[ZippedFile]) -> int:
    offset = listing = 0
    for file in files:
        listing += len(_listing(file, 0, offset))
        offset += len(_header(file)) + file.packed_size + len(_descriptor(file, 0))
    return offset + listing + len(_end(len(files), listing, offset))


def zipped(files: Sequence[ZippedFile]) -> Iterator[bytes]:
    """If a file fails, this raises in the middle of it, where no reader takes that for the end."""
    offset, listings = 0, []
    for file in files:
        yield (header := _header(file))
        checksum, left = 0, file.size
        for block in file.read(STORED_BLOCK):
            if not block or len(block) != min(left, STORED_BLOCK):
                raise Changed(f"{file.name} has changed")
            checksum, left = zlib.crc32(block, checksum), left - len(block)
            yield struct.pack("<BHH", 0, len(block), len(block) ^ MAX_16) + block
        if left:
            raise Changed(f"{file.name} has changed")
        descriptor = _descriptor(file, checksum)
        yield LAST_BLOCK + descriptor
        listings.append(_listing(file, checksum, offset))
        offset += len(header) + file.packed_size + len(descriptor)
    yield from listings
    yield _end(len(files), sum(map(len, listings)), offset)


def _is_large(file: ZippedFile) -> bool:
    """Java 17 goes by the size alone, so 64-bit sizes must start exactly here."""
    return file.packed_size > MAX_32


def _header(file: ZippedFile) -> bytes:
    size, extra = (MAX_32, _zip64_field(0, 0)) if _is_large(file) else (0, b"")
    facts = _facts(file, 0, size, size, extra)
    return b"PK\x03\x04" + facts + file.name.encode() + extra


def _descriptor(file: ZippedFile, checksum: int) -> bytes:
    layout = "<IQQ" if _is_large(file) else "<III"
    return b"PK\x07\x08" + struct.pack(layout, checksum, file.packed_size, file.size)


def _listing(file: ZippedFile, checksum: int, offset: int) -> bytes:
    size, packed, extra = file.size, file.packed_size, b""
    if max(packed, offset) >= MAX_32:
        extra = _zip64_field(size, packed, offset)
        size = packed = offset = MAX_32
    return (
        struct.pack("<4sH", b"PK\x01\x02", MADE_ON_UNIX | ZIP64)
        + _facts(file, checksum, packed, size, extra)
        + struct.pack("<3H2I", 0, 0, 0, ORDINARY_FILE, offset)
        + file.name.encode()
        + extra
    )


def _facts(file: ZippedFile, checksum: int, packed: int, size: int, extra: bytes) -> bytes:
    """The fields that a file's header and its listing share."""
    when = min(max(file.date, DATES[0]), DATES[1])
    time = when.hour << 11 | when.minute << 5 | when.second // 2
    date = (when.year - 1980) << 9 | when.month << 5 | when.day
    kind = ZIP64 if extra else PLAIN, SIZES_FOLLOW_AND_UTF8, DEFLATED
    lengths = packed, size, len(file.name.encode()), len(extra)
    return struct.pack("<5H3I2H", *kind, time, date, checksum, *lengths)


def _zip64_field(*numbers: int) -> bytes:
    return struct.pack(f"<HH{len(numbers)}Q", 1, 8 * len(numbers), *numbers)


def _end(count: int, size: int, offset: int) -> bytes:
    """Says where the listings are."""
    short = min(count, MAX_16), min(count, MAX_16), min(size, MAX_32), min(offset, MAX_32)
    end = struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, *short, 0)
    if count < MAX_16 and max(size, offset) < MAX_32:
        return end
    long = count, count, size, offset
    record = struct.pack("<4sQ2H2I4Q", b"PK\x06\x06", 44, ZIP64, ZIP64, 0, 0, *long)
    return record + struct.pack("<4sIQI", b"PK\x06\x07", 0, offset + size, 1) + end
