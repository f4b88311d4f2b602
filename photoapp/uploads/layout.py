"""Where uploads lie: in two ordinary roots for each member, one of them private."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify
from filelock import FileLock

from photoapp.accounts.models import Member
from photoapp.base.disk import flush
from photoapp.base.text import tidy
from photoapp.library.models import File, Folder

STEM_BYTES = 200
# A dot that would hide the file, and what some file system cannot hold.
UNFIT = re.compile(r'^\.|[\x00-\x1f\x7f/\\:*?"<>|]')


def uploads_home() -> Path:
    return settings.HOME / "uploads"


def is_uploads(root: Folder) -> bool:
    return Path(root.path).is_relative_to(uploads_home())


def naming_lock() -> FileLock:
    """Held from finding a free name to taking it."""
    return FileLock(settings.HOME / "uploads.lock")


def root_path(member: Member, *, private: bool) -> Path:
    name = slugify(f"{member.username[:40]} {member.pk}", allow_unicode=True)
    return uploads_home() / ("private" if private else "family") / name


def root_for(member: Member, *, private: bool) -> Folder:
    path = root_path(member, private=private)
    path.mkdir(parents=True, exist_ok=True)
    return Folder.objects.get_or_create(path=str(path), owner=member if private else None)[0]


def title_of(root: Folder) -> str:
    """What the family calls a root of uploads. Any other root has no title."""
    path, private = Path(root.path), root.owner_id is not None
    if is_uploads(root):
        for member in Member.objects.all():
            if path == root_path(member, private=private):
                return f"{member}’s {'private ' * private}uploads"
    return ""


def uploaded_by(member: Member) -> QuerySet[File]:
    roots = [str(root_path(member, private=private)) for private in (False, True)]
    return File.objects.filter(folder__in=Folder.objects.filter(path__in=roots))


def places_for(name: str, root: Folder) -> Iterator[Path]:
    """IMG_1.jpg, then IMG_1 (2).jpg and so on, in this month's directory of the root."""
    directory = Path(root.path, f"{timezone.localdate():%Y-%m}")
    stem, _, suffix = tidy(name).rpartition(".")
    stem = UNFIT.sub("_", stem).encode()[:STEM_BYTES].decode(errors="ignore") or "_"
    for number in count(1):
        yield directory / f"{stem}{f' ({number})' if number > 1 else ''}.{suffix}"


def is_free(place: Path) -> bool:
    """The name of a file that has gone stays taken, or a new picture would pass for its edit."""
    known = File.objects.filter(directory=str(place.parent), name=place.name)
    return not place.exists() and not known.exists()


def move_durably(source: Path, place: Path) -> None:
    place.parent.mkdir(exist_ok=True)
    source.rename(place)
    for path in (place, *place.parents):
        if path.is_relative_to(settings.HOME):
            flush(path)
