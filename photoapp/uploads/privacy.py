"""Taking photos out of the family's view, and giving them to it."""

from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from photoapp.accounts.models import Member
from photoapp.base.batches import batched
from photoapp.base.errors import Refusal
from photoapp.jobs import tasks
from photoapp.library.audiences import hand_over
from photoapp.library.folders import absorb_nested, checked, queue_scan, reserve_folder
from photoapp.library.models import (
    FAMILY,
    IMPORT_STAGE,
    File,
    Folder,
    Photo,
    mark_missing,
    queue_reading,
)
from photoapp.library.stacks import whole_stacks
from photoapp.people.changes import photos_changed
from photoapp.people.models import Recognition
from photoapp.uploads import layout


def move_uploads(member: Member, file_ids: Iterable[int], *, private: bool) -> list[File]:
    """Move the member's own uploads between their two roots. Returns the chosen ones that moved.

    The other files of their stacks go with them.
    """
    root = layout.root_for(member, private=private)
    return [file for ids in batched(file_ids) for file in _move_some(member, ids, root)]


def _move_some(member: Member, ids: list[int], root: Folder) -> list[File]:
    theirs = layout.uploaded_by(member).exclude(status=File.Status.MISSING).exclude(folder=root)
    with layout.naming_lock(), transaction.atomic():
        Recognition.take_turn()
        stacked = theirs.filter(whole_stacks(theirs.filter(pk__in=ids)))
        files = [file for file in stacked if file.path.exists()]
        for file in files:
            _move(file, root)
        moved = File.objects.filter(pk__in=[file.pk for file in files])
        photos_changed(hand_over(moved, root.audience))
        # A reading that was under way has lost its file.
        unread = moved.filter(Q(photo=None) | Q(pk__in=tasks.waiting(IMPORT_STAGE)))
        queue_reading(unread.values_list("pk", flat=True))
    return list(moved.filter(pk__in=ids))


def strays(member: Member) -> QuerySet[File]:
    """The member's private files that lie in the family's folders: moved there, or locked."""
    own = Photo.objects.filter(private=True, owner=member)
    return File.objects.filter(photo__in=own, folder__owner=None, status=File.Status.OK)


@transaction.atomic
def show_strays(member: Member, file_ids: Iterable[int]) -> int:
    """Returns how many tiles the family has gained."""
    Recognition.take_turn()
    chosen = strays(member).filter(pk__in=file_ids)
    count = chosen.values("photo").distinct().count()
    photos_changed(hand_over(strays(member).filter(whole_stacks(chosen)), FAMILY))
    return count


@transaction.atomic
def keep_private(path: str, member: Member) -> Folder:
    """Make a folder the member's own, whether or not the library had it."""
    root = checked(path)
    if root.is_relative_to(settings.HOME):
        raise Refusal("That folder is Kindred’s own. Uploads are made private on the Upload page.")
    for kept in Folder.objects.exclude(owner=None).exclude(owner=member):
        if root.is_relative_to(kept.path):
            raise Refusal(f"{kept.owner} keeps that folder private. Only they can give it up.")
    Recognition.take_turn()
    folder, changed = reserve_folder(root, member.pk)
    photos_changed(changed)
    queue_scan(folder.pk)
    return folder


@transaction.atomic
def give_up(folder: Folder) -> None:
    """What has left it stays private, also if no scan has noticed yet."""
    Recognition.take_turn()
    Folder.objects.filter(pk=folder.pk).update(owner=None)
    theirs = folder.files.filter(folder.audience.q("photo__")).exclude(status=File.Status.MISSING)
    gone = [file for file in theirs if not file.path.exists()] if folder.has_entries else []
    for ids in batched(file.pk for file in gone):
        mark_missing(File.objects.filter(pk__in=ids))
    photos_changed({*(file.photo_id for file in gone), *hand_over(theirs, FAMILY)})
    absorb_nested()


def private_folders() -> list[Folder]:
    """The private roots, other than those that hold uploads."""
    owned = Folder.objects.exclude(owner=None).select_related("owner").order_by("path")
    return [folder for folder in owned if not layout.is_uploads(folder) and not _has_moved(folder)]


def _has_moved(folder: Folder) -> bool:
    """Its row stays, to keep private whatever may return there."""
    return not Path(folder.path).exists() and not folder.files.filter(status="ok").exists()


def _move(file: File, root: Folder) -> None:
    source, place = file.path, next(filter(layout.is_free, layout.places_for(file.name, root)))
    file.folder, file.directory, file.name = root, str(place.parent), place.name
    file.save(update_fields=["folder", "directory", "name"])
    layout.move_durably(source, place)
