"""Who may see a file that turns up. Privacy belongs to the content, and fails closed."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.formats.metadata import Metadata
from photoapp.formats.tags import LOCKED
from photoapp.library.audiences import hand_over
from photoapp.library.fields import under
from photoapp.library.folders import reserve_folder
from photoapp.library.models import FAMILY, Audience, File, Folder, Photo
from photoapp.library.originals import is_unchanged
from photoapp.people.changes import photos_changed
from photoapp.uploads.layout import is_uploads

HELD = Audience(private=True, owner_id=None)
LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Placing:
    audience: Audience
    source: File | None = None
    """The file that this one was before it moved."""

    def lagging(self, file: File) -> File | None:
        """A file whose photo has to join the audience first, so as to keep its names."""
        was = self.source or file
        return was if self.audience.private and was.photo and not was.photo.private else None


def place(file: File, digest: str, metadata: Metadata) -> Placing:
    """Sending a file is its sender's own act. Whatever else happens on a disk publishes nothing."""
    if is_uploads(file.folder):
        return Placing(file.folder.audience)
    origin = None if digest == file.digest else _origin(file, digest)
    source = origin if origin and _has_left(origin) else None
    if file.folder.owner_id:
        return Placing(file.folder.audience, source)
    for was in (origin, file):
        if was and was.photo and was.photo.private:
            return Placing(was.photo.audience, source)
    # Once its owner has shown it, the same flag does not hide it again.
    said = [each.facts.get("flags", []) for each in (origin, file) if each]
    if LOCKED in metadata.flags and not any(LOCKED in flags for flags in said):
        return Placing(Audience(True, file.folder.added_by_id), source)
    return Placing(FAMILY, source)


def _origin(file: File, digest: str) -> File | None:
    """The file of this content that went most lately, or the private one that it mirrors."""
    alike = File.objects.filter(digest=digest, photo__isnull=False).exclude(pk=file.pk)
    now = timezone.now()

    def is_mirrored(other: File) -> bool:
        """As when the whole archive is copied to a new disk."""
        root = Path(other.folder.path)
        tail = other.path.relative_to(root.parent if other.folder.owner_id else root).parts
        return file.path.parts[-len(tail) :] == tail

    def is_private(other: File) -> bool:
        return bool(other.photo and other.photo.private)

    def likelihood(other: File) -> tuple[object, ...]:
        went = other.vanished if other.status == File.Status.MISSING else now
        return is_mirrored(other), other.name == file.name, went or LONG_AGO, is_private(other)

    candidates = (
        other
        for other in alike.select_related("photo", "folder")
        if not is_unchanged(other) or (is_private(other) and is_mirrored(other))
    )
    return max(candidates, key=likelihood, default=None)


def _has_left(file: File) -> bool:
    """A file on a drive that is unplugged has not."""
    is_plugged_in = any(Path(file.folder.path).glob("*")) or file.folder.owner_id is not None
    return not is_unchanged(file) and (file.status == File.Status.MISSING or is_plugged_in)


def follow_private_folders(root: Folder, arrived: list[File]) -> None:
    """A private folder that was renamed, moved or copied is private in its new place too.

    It is known by most of its files lying there, under the same names and with the same sizes.
    This comes before they are read, so that its new and its unreadable files are never shown.
    """
    if root.owner_id or is_uploads(root):
        return
    for kept in Folder.objects.exclude(pk=root.pk):
        if not kept.owner_id or is_uploads(kept):
            continue
        root.files.filter(under(kept.path)).update(folder=kept)  # Made since the walk began.
        theirs = _contents(kept.files.exclude(digest="", status=File.Status.MISSING), kept.path)
        tails = {(tail[-1], size): tail for tail, size in theirs}
        homes = {
            Path(*file.path.parts[: -len(tail)])
            for file in arrived
            if (tail := tails.get((file.name, file.size))) and file.path.parts[-len(tail) :] == tail
        }
        for home in (home for home in homes if home.is_relative_to(root.path)):
            there = _contents(root.files.filter(under(str(home))), home)
            is_like_it = home.name == Path(kept.path).name or not any(Path(kept.path).glob("*"))
            if is_like_it and 2 * len(there & theirs) >= max(len(there), len(theirs)):
                photos_changed(reserve_folder(home, kept.owner_id)[1])


def _contents(files: QuerySet[File], top: str | Path) -> set[tuple[tuple[str, ...], int]]:
    rows = files.values_list("directory", "name", "size")
    return {(Path(*path).relative_to(top).parts, size) for *path, size in rows}


def release_held() -> None:
    """Locked photos in a folder that no admin added on the page are the first admin's."""
    held = File.objects.filter(photo__in=Photo.objects.filter(HELD.q()))
    admins = Member.objects.filter(role=Member.Role.ADMIN, is_active=True).order_by("pk")
    if held.exists() and (admin := admins.first()):
        with transaction.atomic():
            photos_changed(hand_over(held, Audience(True, admin.pk)))
