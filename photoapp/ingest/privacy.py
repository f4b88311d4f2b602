"""Who may see a file that turns up. Privacy belongs to the content, and fails closed."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from difflib import SequenceMatcher
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.formats.metadata import Metadata
from photoapp.formats.tags import LOCKED
from photoapp.library.audiences import hand_over
from photoapp.library.models import FAMILY, Audience, File, Photo
from photoapp.library.originals import is_unchanged
from photoapp.people.changes import photos_changed
from photoapp.uploads.layout import is_uploads

HELD = Audience(private=True, owner_id=None)
LONG_AGO = datetime.min.replace(tzinfo=UTC)
ONE_MOVE = timedelta(days=1)
"""Files that went within this time may have gone together."""


@dataclass(frozen=True)
class Placing:
    audience: Audience
    source: File | None = None
    """The file that this one was before it moved."""

    def lagging(self, file: File) -> File | None:
        """A file whose photo has to join the audience first, so as to keep its names."""
        was = self.source or file
        return was if self.audience.private and was.photo and not was.photo.private else None


def place(file: File, digest: str, metadata: Metadata, *, is_new: bool = False) -> Placing:
    """Sending a file is its sender's own act. Whatever else happens on a disk publishes nothing."""
    if is_uploads(file.folder):
        return Placing(file.folder.audience)
    origin = None if is_new or digest == file.digest else origin_of(file, digest)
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


def origin_of(file: File, digest: str) -> File | None:
    """The file of this content that this one most likely was, or is a copy of with its folder."""
    alike = File.objects.filter(digest=digest).exclude(photo=None).exclude(pk=file.pk)
    others, now = list(alike.select_related("photo", "folder")), timezone.now()

    def is_mirrored(other: File) -> bool:
        """As when the whole archive is copied to a new disk."""
        root = Path(other.folder.path)
        tail = other.path.relative_to(root.parent if other.folder.owner_id else root).parts
        return file.path.parts[-len(tail) :] == tail

    def is_private(other: File) -> bool:
        return bool(other.photo and other.photo.private)

    def likelihood(other: File) -> tuple[object, ...]:
        went = (other.vanished or LONG_AGO) if other.status == File.Status.MISSING else now
        went_lately = other in gone and now - went < ONE_MOVE
        is_namesake = other.name == file.name
        nearness = is_namesake and SequenceMatcher(None, other.path.parts, file.path.parts).ratio()
        return is_namesake, went_lately, nearness, went, is_mirrored(other), is_private(other)

    gone = [other for other in others if not is_unchanged(other)]
    mirrored = list(filter(is_mirrored, others))
    candidates = gone + mirrored if any(map(is_private, mirrored)) else gone
    return max(candidates, key=likelihood, default=None)


def _has_left(file: File) -> bool:
    """A file on a drive that is unplugged has not."""
    is_plugged_in = file.folder.has_entries or file.folder.owner_id is not None
    return not is_unchanged(file) and (file.status == File.Status.MISSING or is_plugged_in)


def release_held() -> None:
    """Locked photos in a folder that no admin added on the page are the first admin's."""
    held = File.objects.filter(photo__in=Photo.objects.filter(HELD.q()))
    admins = Member.objects.filter(role=Member.Role.ADMIN, is_active=True).order_by("pk")
    if held.exists() and (admin := admins.first()):
        with transaction.atomic():
            photos_changed(hand_over(held, Audience(True, admin.pk)))
