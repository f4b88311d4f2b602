"""Reaching the family's own files, which may have changed or gone since the last scan."""

import os
import stat
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path

from photoapp.base.batches import batched
from photoapp.base.errors import NotNow, Unreadable
from photoapp.library.models import File, Photo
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
    return (found.st_size, modified_ns(found)) == (file.size, file.modified_ns)


def present_files(photo: Photo) -> list[File]:
    """The files that hold the photo at this moment, the one that it is shown from first."""
    files = photo.files.filter(status=File.Status.OK).select_related("folder").order_by("pk")
    return _shown_first(filter(is_unchanged, files), photo)


def paths_of(photos: Iterable[Photo]) -> Iterator[Path]:
    """For each photo, the file that it is shown from, as the last scan saw it."""
    known = File.objects.filter(status=File.Status.OK).order_by("pk")
    for batch in batched(photos):
        files = defaultdict(list)
        for file in known.filter(photo__in=batch):
            files[file.photo_id].append(file)
        yield from (f.path for photo in batch for f in _shown_first(files[photo.pk], photo)[:1])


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
        if _is_inside_its_root(file):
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
        if not stat.S_ISREG(file.path.lstat().st_mode) or not _is_inside_its_root(file):
            raise Gone("It is no longer an ordinary file.")
        with file.path.open("rb") as stream:
            yield stream
    except (FileNotFoundError, NotADirectoryError) as error:
        raise Gone("It is no longer there.") from error
    except OSError as error:
        raise OutOfReach(f"{error.strerror}.") from error


def _is_inside_its_root(file: File) -> bool:
    """A link may have taken the place of one of the folders on the way."""
    return file.path.resolve().is_relative_to(Path(file.folder.path).resolve())
