"""The folders on disk, as far as they hold photos that someone may see."""

import os
import re
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote, unquote, urlencode

from django.db.models import Count, Max, QuerySet
from django.urls import reverse

from photoapp.accounts.models import Member
from photoapp.base.text import fold
from photoapp.library.access import visible_files, visible_to
from photoapp.library.fields import printable
from photoapp.library.models import File, Folder
from photoapp.uploads.layout import title_of


def present_files(member: Member) -> QuerySet[File]:
    return visible_files(member).filter(status=File.Status.OK)


@dataclass
class Directory:
    root: Folder
    below: PurePath
    size: int = 0
    cover_id: int = 0

    @classmethod
    def from_text(cls, root: Folder, text: str) -> "Directory":
        return cls(root, PurePath(unquote(text, errors="surrogateescape").lstrip("/")))

    @classmethod
    def holding(cls, file: File) -> "Directory":
        return cls(file.folder, Path(file.directory).relative_to(file.folder.path))

    @property
    def text(self) -> str:
        """The path below the root, with bytes that are not text escaped."""
        path = "/".join(self.below.parts)
        return re.sub("[%\udc80-\udcff]", lambda match: quote(os.fsencode(match[0])), path)

    @property
    def path(self) -> Path:
        return Path(self.root.path, self.below)

    @property
    def parents(self) -> list["Directory"]:
        return [Directory(self.root, below) for below in reversed(self.below.parents)]

    def __str__(self) -> str:
        title = "" if self.below.parts else title_of(self.root)
        return title or printable(self.path.name or self.path)

    def get_absolute_url(self) -> str:
        address = reverse("browse_folder", args=[self.root.pk])
        return f"{address}?{urlencode({'path': self.text})}" if self.text else address


def roots(member: Member) -> list[Directory]:
    rows = _tally(_shown_files(member), "folder")
    folders = Folder.objects.in_bulk([pk for pk, _, _ in rows])
    return _by_name([Directory(folders[pk], PurePath(), size, cover) for pk, size, cover in rows])


def subdirectories(parent: Directory, member: Member) -> list[Directory]:
    start = str(parent.path).rstrip(os.sep) + os.sep
    past = start[:-1] + chr(ord(os.sep) + 1)
    inside = _shown_files(member).filter(directory__gt=start, directory__lt=past)
    children: dict[str, Directory] = {}
    for path, size, cover_id in _tally(inside.filter(folder=parent.root), "directory"):
        name = PurePath(path.removeprefix(start)).parts[0]
        child = children.setdefault(name, Directory(parent.root, parent.below / name))
        child.size += size
        child.cover_id = max(child.cover_id, cover_id)
    return _by_name(list(children.values()))


def _shown_files(member: Member) -> QuerySet[File]:
    return present_files(member).filter(visible_to(member, "photo__"))


def _tally(files: QuerySet[File], field: str) -> list[tuple[Any, int, int]]:
    counted = files.values(field).annotate(size=Count("photo", distinct=True), cover=Max("photo"))
    return list(counted.values_list(field, "size", "cover"))


def _by_name(directories: list[Directory]) -> list[Directory]:
    def natural(directory: Directory) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), fold(str(directory)))

    return sorted(directories, key=natural)
