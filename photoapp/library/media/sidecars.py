"""Which of a folder's XMP and JSON files belong to which picture."""

import os
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path, PurePath

from .errors import Unreadable
from .kinds import is_media

MAX_SIDECAR_BYTES = 8_000_000
SUPPLEMENT = ".supplemental-metadata"
SHORTEST_CUT = 40  # Takeout cuts names near 46 characters; a shorter match is another photo's.
COUNTER = re.compile(r"(.*?)(\(\d+\))?", re.DOTALL)
# What Google Photos appends to an edited copy, in the account's language.
EDITED = re.compile(
    r"-(edited|effects|smile|mix|bearbeitet|modifié|modificato|editado|ha editado|editat|bewerkt"
    r"|redigert|redigerad|redigeret|muokattu|edytowane|upraveno|upravené|szerkesztett|düzenlendi"
    r"|измененный|изменено|змінено|編集済み|已修改|已編輯|수정됨)$"
)
# Takeout names an album's own file "metadata" in the account's language.
ALBUM_FILE = re.compile(
    r"m[eé]ta[a-zé]*|метадан\w+|μεταδεδομένα|メタデータ|元数据|中繼資料|메타데이터|meta veri\w*"
)


class Sidecars:
    """A folder's sidecars, matched whatever the case or the Unicode form of their names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._xmp: dict[str, str] = {}
        self._json: dict[str, str] = {}
        self._stems: Counter[str] = Counter()
        for name in sorted(names):
            stem, _, suffix = fold(name).rpartition(".")
            if suffix == "xmp":
                self._xmp[stem] = name
            elif suffix == "json":
                self._json[stem] = name
            elif is_media(name):
                self._stems[stem] += 1
        albums = (name for stem, name in self._json.items() if _is_album_file(stem))
        self.album = next(albums, None)

    def xmp(self, name: str) -> list[str]:
        """`a.jpg.xmp` as digiKam and darktable name it, then `a.xmp` as Adobe does."""
        keys = (fold(name), fold(PurePath(name).stem))
        return [self._xmp[key] for key in keys if key in self._xmp]

    def xmp_to_write(self, name: str) -> str:
        """An existing sidecar, unless that one also serves another picture."""
        stem = fold(PurePath(name).stem)
        unshared = self._xmp.get(stem) if self._stems[stem] == 1 else None
        return self._xmp.get(fold(name)) or unshared or f"{name}.xmp"

    def takeout(self, name: str) -> str | None:
        if not self._json:
            return None
        keys = _takeout_keys(fold(name))
        return next((self._json[key] for key in keys if key in self._json), None)

    def of(self, name: str) -> list[str]:
        """Every file whose change calls for reading this picture's tags again."""
        return self.xmp(name) + list(filter(None, (self.takeout(name), self.album)))


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _is_album_file(stem: str) -> bool:
    return bool(ALBUM_FILE.fullmatch(_split_counter(stem)[0]))


def _split_counter(stem: str) -> tuple[str, str]:
    match = COUNTER.fullmatch(stem)
    assert match
    return match[1], match[2] or ""


def _takeout_keys(name: str) -> Iterator[str]:
    """What the picture's JSON file may be called, without `.json`, the likeliest first."""
    stem, dot, suffix = name.rpartition(".")
    uncounted, counter = _split_counter(stem)
    # `a(1).jpg` has `a.jpg(1).json`; `a-edited.jpg` shares the original's.
    readings = [
        (stem, ""),
        (uncounted, counter),
        (EDITED.sub("", uncounted), counter),
        _split_counter(EDITED.sub("", stem)),
    ]
    for original, number in dict.fromkeys(readings):
        whole = original + dot + suffix
        longest = whole + SUPPLEMENT
        for length in range(len(longest), 0, -1):
            cut = longest[:length]
            if length >= len(whole) or len(os.fsencode(cut)) >= SHORTEST_CUT:
                yield cut + number
        yield original + number


def sidecars_in(folder: Path) -> Sidecars:
    """Listed once for a run of files, and again when the folder changes."""
    changed = folder.stat().st_mtime_ns
    now = time.time_ns()
    # Disk clocks are coarse: just after one change, a second may not show. Some never show.
    settled = abs(now - changed) > 2e9
    return _listed(folder, changed, now // 10**10 if settled else now)


@lru_cache(maxsize=8)
def _listed(folder: Path, *_version: int) -> Sidecars:
    with os.scandir(folder) as entries:
        return Sidecars(entry.name for entry in entries if entry.is_file(follow_symlinks=False))


def read_sidecar(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SIDECAR_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from error
    if len(data) > MAX_SIDECAR_BYTES:
        raise Unreadable(f"It is larger than the limit of {MAX_SIDECAR_BYTES // 10**6} MB.")
    return data
