"""A restore goes back in time, but shows the family nothing that has been hidden from it since."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from django.db import transaction

from photoapp.accounts.models import Member
from photoapp.albums.models import Album
from photoapp.base.batches import batched
from photoapp.library.audiences import hand_over
from photoapp.library.folders import innermost, queue_scan, reserve_folder
from photoapp.library.models import Audience, File, Folder, Photo, queue_reading
from photoapp.people.changes import photos_changed
from photoapp.sharing.models import ShareLink
from photoapp.uploads import layout


@dataclass(frozen=True)
class Hidden:
    """What a library keeps from the family and from guests, outside the private uploads."""

    folders: list[Folder]
    strays: list[File]
    """Private files in the family's folders."""
    owners: dict[str, int | None]
    """By the digests of the private photos of which the family has no copy."""
    albums: list[Album]
    ended_links: list[str]
    members: list[Member]

    @classmethod
    def now(cls) -> "Hidden":
        strays = File.objects.filter(photo__private=True, folder__owner=None, status=File.Status.OK)
        present = Photo.objects.filter(missing=False)
        unshared = present.exclude(digest__in=present.filter(private=False).values("digest"))
        return cls(
            [
                folder
                for folder in Folder.objects.exclude(owner=None)
                if not layout.is_uploads(folder)
            ],
            list(strays.select_related("photo")),
            dict(unshared.values_list("digest", "owner")),
            list(Album.objects.filter(private=True)),
            [
                link.token
                for link in ShareLink.objects.all()
                if link.ending and not link.rests_with_album
            ],
            list(Member.objects.all()),
        )

    @transaction.atomic
    def hide_again(self) -> None:
        """What was someone's who has no account in the backup goes to the first admin."""
        members = list(Member.objects.order_by("role", "pk").values_list("pk", flat=True))

        def heir(owner_id: int | None) -> int | None:
            return owner_id if owner_id in members else next(iter(members), None)

        for folder in self.folders:
            if owner_id := heir(folder.owner_id):
                photos_changed(reserve_folder(Path(folder.path), owner_id)[1])
        for file in self.strays:
            assert file.photo
            _keep_stray(file, file.photo, Audience(True, heir(file.photo.owner_id)))
        for file in _moved_away(self.owners):
            audience = Audience(True, heir(self.owners[file.digest]))
            photos_changed(hand_over(File.objects.filter(pk=file.pk), audience))
        for member in self.members:  # Logins and invitations that were ended stay so.
            same = Member.objects.filter(pk=member.pk, date_joined=member.date_joined)
            same.update(logouts=member.logouts, lapses=member.lapses)
        for album in self.albums:
            Album.objects.filter(pk=album.pk, creator=album.creator_id).update(private=True)
        for tokens in batched(self.ended_links):
            ShareLink.objects.filter(token__in=tokens).update(revoked=True)


def _moved_away(digests: Iterable[str]) -> Iterator[File]:
    for batch in batched(digests):
        ours = File.objects.filter(digest__in=batch, photo__private=False).select_related("folder")
        yield from (f for f in ours if not layout.is_uploads(f.folder) and not f.path.exists())


def _keep_stray(file: File, photo: Photo, audience: Audience) -> None:
    """The backup may know nothing of it, and it would then be read as the family's."""
    if not (root := innermost(list(Folder.objects.all()), Path(file.directory))):
        return
    place: dict[str, Any] = {"directory": file.directory, "name": file.name}
    changed = hand_over(File.objects.filter(**place), audience)
    if not (own := Photo.objects.filter(audience.q(), digest=photo.digest).first()):
        own = photo
        own.pk, own.top, own.owner_id = None, None, audience.owner_id
        own.save()
    stamp = {"size": file.size, "modified_ns": file.modified_ns, "status": file.status}
    row, _ = File.objects.update_or_create({"folder": root, "photo": own, **stamp}, **place)
    queue_reading([row.pk])
    photos_changed({own.pk, *changed})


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
