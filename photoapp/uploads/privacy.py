"""Taking photos out of the family's view, and giving them to it."""

from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.db import transaction

from photoapp.accounts.models import Member
from photoapp.base.errors import Refusal
from photoapp.library.fields import under
from photoapp.library.folders import absorb_nested, checked, innermost, photos_in, queue_scan
from photoapp.library.models import File, Folder
from photoapp.people.changes import photos_changed
from photoapp.uploads import layout


def move_uploads(member: Member, file_ids: Iterable[int], *, private: bool) -> list[File]:
    """Move the member's own uploads between their two roots. Returns those that moved."""
    root = layout.root_for(member, private=private)
    theirs = layout.uploaded_by(member).filter(pk__in=file_ids).exclude(status=File.Status.MISSING)
    with layout.naming_lock():
        files = [file for file in theirs.exclude(folder=root) if file.path.exists()]
        for file in files:
            _move(file, root)
    return files


@transaction.atomic
def keep_private(path: str, member: Member) -> Folder:
    """Make a folder the member's own, whether or not the library had it."""
    root = checked(path)
    if root.is_relative_to(settings.HOME):
        raise Refusal("That folder is Kindred’s own. Uploads are made private on the Upload page.")
    for kept in Folder.objects.exclude(owner=None).exclude(owner=member):
        if root.is_relative_to(kept.path):
            raise Refusal(f"{kept.owner} keeps that folder private. Only they can give it up.")
    folder = outer = innermost(list(Folder.objects.all()), root)
    if not folder or folder.owner != member:
        folder, _ = Folder.objects.update_or_create(path=str(root), defaults={"owner": member})
        if outer:
            outer.files.filter(under(folder.path)).update(folder=folder)
        photos_changed(photos_in(folder))
        absorb_nested()
    queue_scan(folder.pk)
    return folder


@transaction.atomic
def give_up(folder: Folder) -> None:
    Folder.objects.filter(pk=folder.pk).update(owner=None)
    photos_changed(photos_in(folder))
    absorb_nested()


def private_folders() -> list[Folder]:
    """The private roots, other than those that hold uploads."""
    owned = Folder.objects.exclude(owner=None).select_related("owner").order_by("path")
    return [folder for folder in owned if not Path(folder.path).is_relative_to(settings.HOME)]


@transaction.atomic
def _move(file: File, root: Folder) -> None:
    source, place = file.path, next(filter(layout.is_free, layout.places_for(file.name, root)))
    file.folder, file.directory, file.name = root, str(place.parent), place.name
    file.save(update_fields=["folder", "directory", "name"])
    photos_changed([file.photo_id])
    layout.move_durably(source, place)
