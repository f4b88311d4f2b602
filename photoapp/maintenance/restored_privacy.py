"""A restore goes back in time, but shows the family nothing that has been hidden from it since."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from django.db import DatabaseError, transaction

from photoapp.accounts.models import Member
from photoapp.library.audiences import hand_over
from photoapp.library.folders import queue_scan, reserve_folder
from photoapp.library.models import File, Folder
from photoapp.people.changes import photos_changed
from photoapp.uploads import layout


def private_folders_now() -> list[tuple[Path, int]]:
    """With their owners. Ask before the library is replaced, which may be past asking."""
    with suppress(DatabaseError):
        folders = Folder.objects.exclude(owner=None)
        return [(Path(f.path), f.owner_id or 0) for f in folders if not layout.is_uploads(f)]
    return []


@transaction.atomic
def keep_folders_private(folders: list[tuple[Path, int]]) -> None:
    for path, owner_id in folders:
        if Member.objects.filter(pk=owner_id).exists():
            photos_changed(reserve_folder(path, owner_id)[1])


@transaction.atomic
def sort_out_uploads(backup: Path) -> set[Path]:
    """Find the uploads that have changed sides. Returns their stale copies among the backup's.

    A refresh deletes nothing, so an upload that was hidden or shown lies on both sides there.
    """
    stale = set()
    for member in Member.objects.all():
        ours, mine = (layout.root_path(member, private=private) for private in (False, True))
        listed = {file.path: file for file in layout.uploaded_by(member)}
        saved_ours, saved_mine = _saved(ours, backup), _saved(mine, backup)
        hidden_now = set(map(_digest, _files(mine)))
        ever_hidden = hidden_now | set(map(_digest, saved_mine.values()))
        for place in (saved_ours.keys() | listed.keys()) if ever_hidden else ():
            if place.is_relative_to(mine) or place.exists():
                continue
            digest = _digest(saved_ours[place]) if place in saved_ours else listed[place].digest
            if digest in (hidden_now if place in listed else ever_hidden):
                stale.add(saved_ours.get(place, place))
                _hide(listed.get(place), member)
        shown = {file.digest for file in listed.values() if file.path.is_relative_to(ours)}
        unlisted = (copy for place, copy in saved_mine.items() if place not in listed)
        stale.update(copy for copy in unlisted if _digest(copy) in shown)
    return stale


def index_uploads() -> None:
    """Also those that are newer than the backup, in roots that it did not know."""
    for member, private in product(Member.objects.all(), (False, True)):
        if layout.root_path(member, private=private).exists():
            queue_scan(layout.root_for(member, private=private).pk)


def _hide(file: File | None, member: Member) -> None:
    """The next scan finds where it lies now."""
    if file:
        root, row = layout.root_for(member, private=True), File.objects.filter(pk=file.pk)
        row.update(
            folder=root,
            directory=root.path,
            name=f"{file.pk}-{file.name}",
            status=File.Status.MISSING,
        )
        photos_changed(hand_over(row, root.audience))


def _saved(root: Path, backup: Path) -> dict[Path, Path]:
    """The backup's files of one root, by their places in the home."""
    copies = _files(backup / root.relative_to(layout.uploads_home()))
    return {layout.uploads_home() / copy.relative_to(backup): copy for copy in copies}


def _files(folder: Path) -> Iterator[Path]:
    return filter(Path.is_file, folder.rglob("*"))


def _digest(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
