"""Which of a folder's XMP and JSON files belong to which picture."""

import os
import re
import time
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from photoapp.base.errors import Unreadable

from .kinds import is_media

MAX_SIDECAR_BYTES = 8_000_000
SIDECAR_SUFFIXES = (".xmp", ".json")
SUPPLEMENT = ".supplemental-metadata"
SHORTEST_CUT = 40  # Takeout cuts names near 46 characters; a shorter match is another photo's.
COUNTER = re.compile(r"(.*?)(\(\d+\))?", re.DOTALL)
# What Google Photos appends to an edited copy, in the account's language.
EDITED = re.compile(
    r"-(edited|edite|edit|edi|effects|smile|mix|bearbeitet|modifié|modificato|editado|editat"
    r"|ha editado|bewerkt|redigert|redigerad|redigeret|muokattu|edytowane|upraveno|upravené"
    r"|szerkesztett|düzenlendi|измененный|изменено|змінено|編集済み|已修改|已編輯|수정됨)$"
)
# Takeout names an album's own file "metadata" in the account's language.
ALBUM_FILE = re.compile(r"(m[eé]tad\w+|метадан\w+|メタデータ|元数据)(\(\d+\))?")


class Sidecars:
    """A folder's sidecars, matched whatever the case or the Unicode form of their names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._xmp: dict[str, str] = {}
        self._json: dict[str, str] = {}
        self._stems: dict[str, list[str]] = {}
        for name in sorted(names):
            stem, _, suffix = fold(name).rpartition(".")
            if suffix == "xmp":
                self._xmp[stem] = name
            elif suffix == "json":
                self._json[stem] = name
            elif is_media(name):
                self._stems.setdefault(stem, []).append(name)
        self.album = self._album_file()

    def _album_file(self) -> str | None:
        """Known by its name or, in other languages, as the one JSON file that is no picture's."""
        spare = [
            stem
            for stem in self._json
            if "." not in stem and len(stem) < SHORTEST_CUT and stem not in self._stems
        ]
        if known := [stem for stem in spare if ALBUM_FILE.fullmatch(stem)]:
            return self._json[known[0]]
        return self._json[spare[0]] if len(spare) == 1 and len(self._json) > 1 else None

    def namesakes(self, name: str) -> list[str]:
        """The other pictures whose names differ from this one only in the extension."""
        return [other for other in self._stems.get(_stem(name), ()) if other != name]

    def xmp(self, name: str) -> list[str]:
        """`a.jpg.xmp` as digiKam and darktable name it, then `a.xmp` as Adobe does."""
        keys = (fold(name), _stem(name))
        return [self._xmp[key] for key in keys if key in self._xmp]

    def xmp_to_write(self, name: str) -> str:
        """An existing sidecar, unless that one also serves another picture."""
        unshared = None if self.namesakes(name) else self._xmp.get(_stem(name))
        return self._xmp.get(fold(name)) or unshared or f"{name}.xmp"

    def takeout(self, name: str) -> str | None:
        if not self._json:
            return None
        found = [key for key in _takeout_keys(fold(name)) if key in self._json]
        # Cut short, `long(1).jpg` also matches the file of `long.jpg`.
        _, counter = _split_counter(_stem(name))
        return self._json[min(found, key=lambda key: counter not in key)] if found else None

    def of(self, name: str) -> list[str]:
        """Every file whose change calls for reading this picture's tags again."""
        return self.xmp(name) + list(filter(None, (self.takeout(name), self.album)))


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _stem(name: str) -> str:
    return fold(name).rpartition(".")[0]


def _split_counter(stem: str) -> tuple[str, str]:
    match = COUNTER.fullmatch(stem)
    assert match
    return match[1], match[2] or ""


def _takeout_keys(name: str) -> Iterator[str]:
    """What the picture's JSON file may be called, without `.json`, the likeliest first."""
    stem, _, suffix = name.rpartition(".")
    uncounted, counter = _split_counter(stem)
    # `a(1).jpg` has `a.jpg(1).json`.
    readings = [(stem, suffix, ""), (uncounted, suffix, counter)]
    if (unedited := EDITED.sub("", uncounted)) != uncounted:
        # An edited copy shares its original's file, and is a JPEG even where that is a HEIC.
        for original, number in ((unedited, counter), _split_counter(unedited)):
            readings += [(original, suffix, number), (original, "heic", number)]
    for original, extension, number in dict.fromkeys(readings):
        whole = f"{original}.{extension}"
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
