"""A folder of small notes, each readable only with a key that is stored nowhere.

It is a cache: a note that is lost, damaged or cannot be written is simply not there.
"""

import hashlib
import hmac
from contextlib import suppress
from pathlib import Path

MOST_NOTES = 4000
TAG_BYTES = 32


def write(path: Path, note: bytes, key: bytes) -> None:
    tag = _tag(note, key)
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(tag + _masked(note, key + tag))
        _make_room(path.parent)


def read(path: Path, key: bytes) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    tag = stored[:TAG_BYTES]
    note = _masked(stored[TAG_BYTES:], key + tag)
    return note if hmac.compare_digest(tag, _tag(note, key)) else None


def _tag(note: bytes, key: bytes) -> bytes:
    """It proves the key, and gives each note a mask of its own."""
    return hmac.digest(key, note, "sha256")


def _masked(text: bytes, seed: bytes) -> bytes:
    """Its own inverse. SHAKE serves as the stream cipher that Python's library lacks."""
    mask = hashlib.shake_256(seed).digest(len(text))
    return bytes(a ^ b for a, b in zip(text, mask, strict=True))


def _make_room(folder: Path) -> None:
    """Half go at once, so that few writes have to ask every note's age."""
    notes = list(folder.iterdir())
    if len(notes) > MOST_NOTES:
        for note in sorted(notes, key=lambda path: path.stat().st_mtime_ns)[: MOST_NOTES // 2]:
            note.unlink()
