"""Reaching the family's own files, which may have changed or gone since the last scan."""

import os
import stat
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BufferedReader
from pathlib import Path

from photoapp.base.batches import batched, listed
from photoapp.base.errors import NotNow, Unreadable
from photoapp.library.models import File, Folder, Photo
from photoapp.library.walking import modified_ns

MAX_PICTURE_BYTES = 2_000_000_000


class OutOfReach(Unreadable, NotNow):
    pass


class Gone(OutOfReach):
    pass


def is_unchanged(file: File) -> bool:
    """Whether the file is there now, as the last scan saw it."""
    try:
        found = file.path.lstat()
    except OSError:
        return False
    is_same = (found.st_size, modified_ns(found)) == (file.size, file.modified_ns)
    return is_same and stat.S_ISREG(found.st_mode)


def present_files(photo: Photo) -> list[File]:
    """The files that hold the photo at this moment, the one that it is shown from first."""
    files = photo.files.filter(status=File.Status.OK).select_related("folder").order_by("pk")
    return _shown_first(filter(is_unchanged, files), photo)


def paths_of(photos: Iterable[Photo]) -> Iterator[Path]:
    """For each photo, the file that it is shown from, as the last scan saw it."""
    return (files[0].path for _, files in _with_files(photos) if files)


def readable_files(photos: Iterable[Photo]) -> Iterator[tuple[Photo, File | None]]:
    """`present_file` for thousands of photos, with None for each that cannot be read now."""
    is_inside = cache(_is_inside)

    def is_readable(file: File) -> bool:
        is_there = is_unchanged(file) and is_inside(file.directory, file.folder.path)
        return is_there and os.access(file.path, os.R_OK)

    for photo, files in _with_files(photos):
        yield photo, next(filter(is_readable, files), None)


def _with_files(photos: Iterable[Photo]) -> Iterator[tuple[Photo, list[File]]]:
    known = File.objects.filter(status=File.Status.OK).defer("facts").order_by("pk")
    folders = Folder.objects.in_bulk()
    for batch in batched(photos):
        files = defaultdict(list)
        for file in known.filter(photo__in=listed(photo.pk for photo in batch)):
            file.folder = folders[file.folder_id]
            files[file.photo_id].append(file)
        yield from ((photo, _shown_first(files[photo.pk], photo)) for photo in batch)


def _shown_first(files: Iterable[File], photo: Photo) -> list[File]:
    return sorted(files, key=lambda file: (file.digest != photo.digest, file.role == File.Role.RAW))


def photos_present(ids: Collection[int]) -> set[int | None]:
    """Those of the photos that some file holds at this moment."""
    if not ids:
        return set()
    files = File.objects.filter(photo__in=ids, status=File.Status.OK)
    return {file.photo_id for file in files if is_unchanged(file)}


def present_file(photo: Photo) -> File:
    for file in present_files(photo):
        if _is_inside(file.path, file.folder.path):
            return file
    raise Gone("None of this photo's files can be read now. Is its drive plugged in?")


def read_original(file: File) -> bytes:
    with opened(file) as stream:
        return read_whole(stream)


def read_whole(stream: BufferedReader) -> bytes:
    if os.fstat(stream.fileno()).st_size > MAX_PICTURE_BYTES:
        raise Unreadable(f"It is larger than the limit of {MAX_PICTURE_BYTES // 10**9} GB.")
    return stream.read()


@contextmanager
def opened(file: File) -> Iterator[BufferedReader]:
    try:
        is_ordinary = stat.S_ISREG(file.path.lstat().st_mode)
        if not is_ordinary or not _is_inside(file.path, file.folder.path):
            raise Gone("It is no longer an ordinary file.")
        with file.path.open("rb") as stream:
            yield stream
    except (FileNotFoundError, NotADirectoryError) as error:
        raise Gone("It is no longer there.") from error
    except OSError as error:
        raise OutOfReach(f"{error.strerror}.") from error


def _is_inside(path: str | Path, root: str) -> bool:
    """A link may have taken the place of one of the folders on the way."""
    return Path(path).resolve().is_relative_to(Path(root).resolve())
