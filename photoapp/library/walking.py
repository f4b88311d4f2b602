"""Listing a root's media files. No link is followed, so a walk never loops or leaves its root."""

import os
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from photoapp.formats.kinds import is_media, is_raw, suffix
from photoapp.formats.sidecars import SIDECAR_SUFFIXES, Sidecars

LITTER_FOLDERS = frozenset(
    {"@eadir", "@__thumb", "@recycle", "@recently-snapshot", "#recycle", "#snapshot"}
    | {"$recycle.bin", "recycler", "system volume information", "network trash folder"}
    | {"lost+found", "__macosx"}
)
LIGHTROOM_PREVIEWS = ".lrdata"
APPLE_LIBRARY = re.compile(
    r".*?\.(photoslibrary|(migrated)?(photolibrary|aplibrary))(?=/|\Z)", re.IGNORECASE | re.DOTALL
)
"""A bundle of Photos, iPhoto or Aperture, in which hidden and deleted photos lie among the rest."""
LITTER_FILES = ("._", ".trashed-", ".pending-")
BACKUP_MANIFEST = "kindred-backup.json"
"""Marks a backup, whose copies of private uploads must not reach the family's library."""


class Listed(NamedTuple):
    name: str
    size: int
    modified_ns: int
    sidecars: int
    touched: float
    """When it or a sidecar was last written. Unlike the time of modification, no copy sets this."""


def modified_ns(found: os.stat_result) -> int:
    """Wrapped to fit the database: Windows' zero time, the year 1601, does not."""
    return found.st_mtime_ns % 2**63


def apple_library_at(directory: str) -> str | None:
    """The Apple photo library that the directory is, or lies in."""
    found = APPLE_LIBRARY.match(directory)
    return found[0] if found else None


def is_skipped(directory: str) -> bool:
    name = directory.lower().rpartition(os.sep)[2]
    is_litter = name.startswith(".") or name in LITTER_FOLDERS or name.endswith(LIGHTROOM_PREVIEWS)
    is_backup = os.access(f"{directory}{os.sep}{BACKUP_MANIFEST}", os.F_OK)
    return is_litter or is_backup or directory == str(settings.HOME)


def is_reached(path: Path, root: Path) -> bool:
    """Whether a walk from `root` comes to the directory `path`."""
    way = (step for step in (path, *path.parents) if step != root and step.is_relative_to(root))
    is_barred = (is_skipped(str(step)) or apple_library_at(str(step)) for step in way)
    return path.is_relative_to(root) and not any(is_barred)


@dataclass
class Walk:
    other_roots: set[str]
    longest_path: int | None = None
    failed: dict[str, str] = field(default_factory=dict)
    """The paths that could not be looked at, each with the reason."""
    drives: set[str] = field(default_factory=set)
    apple_libraries: set[str] = field(default_factory=set)
    """Those that were passed over."""

    def directories(self, top: str) -> Iterator[tuple[str, list[Listed]]]:
        pending: list[tuple[str, int | None]] = [(top, None)]
        while pending:
            directory, parent_device = pending.pop()
            if bundle := apple_library_at(directory):
                self.apple_libraries.add(bundle)
                continue
            try:
                device = Path(directory).stat().st_dev
                with os.scandir(directory) as listing:
                    children = sorted(listing, key=lambda child: child.name)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                self.failed[directory] = f"{error.strerror}."
                continue
            if parent_device not in (None, device):
                self.drives.add(directory)
            files = {one.name: one for one in children if one.is_file(follow_symlinks=False)}
            pending += [(child.path, device) for child in children[::-1] if self._enters(child)]
            yield directory, self._entries(files)

    def _enters(self, child: os.DirEntry[str]) -> bool:
        return child.is_dir(follow_symlinks=False) and not (
            is_skipped(child.path) or child.path in self.other_roots
        )

    def _entries(self, files: dict[str, os.DirEntry[str]]) -> list[Listed]:
        has_sidecars = any(suffix(name) in SIDECAR_SUFFIXES for name in files)
        sidecars = Sidecars(files) if has_sidecars else None
        entries = []
        # RAW files last, so that each finds its JPEG imported and need not be decoded.
        for name in sorted(filter(is_media, files), key=is_raw):
            if name.startswith(LITTER_FILES):
                continue
            if self.longest_path and len(os.fsencode(files[name].path)) > self.longest_path:
                limit = f"{self.longest_path:,} bytes"
                self.failed[files[name].path] = f"Its path is longer than the limit of {limit}."
                continue
            try:
                found = files[name].stat()
                stamp, touched = 0, found.st_ctime
                for sidecar in sidecars.of(name) if sidecars else ():
                    beside = files[sidecar].stat()
                    stamp = zlib.crc32(b"%d %d" % (beside.st_size, beside.st_mtime_ns), stamp)
                    touched = max(touched, beside.st_ctime)
                entries.append(Listed(name, found.st_size, modified_ns(found), stamp, touched))
            except OSError as error:
                self.failed[files[name].path] = f"{error.strerror}."
        return entries
