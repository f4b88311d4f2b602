"""A file arrives in small pieces, so that no proxy refuses it and a broken upload carries on."""

import errno
import os
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from photoapp.accounts.models import Member
from photoapp.base.disk import flush
from photoapp.base.errors import Refusal, is_disk_full
from photoapp.formats.kinds import is_media
from photoapp.uploads.layout import uploads_home
from photoapp.uploads.storing import Stored, store

PIECE_BYTES = 1_000_000
"""With its form, a piece stays under nginx's default limit of 1 MiB."""
MAX_FILE_BYTES = 20 * 10**9
SPARE_BYTES = 200 * 10**6
"""Uploads leave this much of the disk free, so that the database can still be written."""
ABANDONED_SECONDS = 24 * 60 * 60
DISK_FULL = "The library’s disk is full, so this was not saved. Tell the family’s admin."


@dataclass(frozen=True)
class Upload:
    member: Member
    key: str
    """Chosen by the sender, and the same for every piece of one file."""
    name: str
    size: int
    modified_ns: int
    private: bool

    @property
    def partial(self) -> Path:
        return uploads_home() / "arriving" / f"{self.member.pk}-{self.key}"


def receive(upload: Upload, offset: int, piece: bytes) -> Stored | int:
    """The stored file after the last piece. Until then, the offset that is wanted next."""
    _check(upload, offset + len(piece))
    try:
        received = _write(upload, offset, piece)
        if received < upload.size:
            return received
        return store(
            upload.member,
            upload.partial,
            upload.name,
            private=upload.private,
            modified_ns=upload.modified_ns,
        )
    except OSError as error:
        with suppress(OSError):
            upload.partial.unlink()
        reason = DISK_FULL if is_disk_full(error) else f"It was not saved: {error.strerror}."
        raise Refusal(reason) from error


def _check(upload: Upload, end: int) -> None:
    if not is_media(upload.name):
        raise Refusal("This is not a kind of photo or video that Kindred reads.")
    if not upload.size:
        raise Refusal("This file is empty.")
    if upload.size > MAX_FILE_BYTES:
        raise Refusal(f"This file is larger than the limit of {MAX_FILE_BYTES // 10**9} GB.")
    if end > upload.size:
        raise Refusal("This file changed while it was being sent. Choose it again.")


def _write(upload: Upload, offset: int, piece: bytes) -> int:
    arriving = upload.partial.parent
    arriving.mkdir(parents=True, exist_ok=True)
    if not offset:
        _drop_abandoned(arriving)
    if shutil.disk_usage(arriving).free < upload.size - offset + SPARE_BYTES:
        raise OSError(errno.ENOSPC, "no room")
    upload.partial.touch()
    with upload.partial.open("r+b") as partial:
        if offset > partial.seek(0, os.SEEK_END):
            return 0
        # A piece that is sent twice, even at once or late, writes the same bytes in the same place.
        partial.seek(offset)
        partial.write(piece)
    flush(upload.partial)
    return offset + len(piece)


def _drop_abandoned(arriving: Path) -> None:
    for partial in arriving.iterdir():
        with suppress(FileNotFoundError):
            if time.time() - partial.stat().st_ctime > ABANDONED_SECONDS:
                partial.unlink()
