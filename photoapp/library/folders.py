"""The roots of the library."""

import os
from pathlib import Path

from django.conf import settings
from django.db import transaction

from photoapp.accounts.models import Member
from photoapp.base.errors import Refusal
from photoapp.jobs.queue import enqueue
from photoapp.library.audiences import hand_over
from photoapp.library.fields import escaped, longest_path, printable, under, unescaped
from photoapp.library.models import Folder
from photoapp.library.walking import apple_library_at, is_reached

SCAN_JOB = "scan"
HOW_TO_EXPORT = (
    "Kindred does not look inside an Apple photo library, because hidden and deleted photos lie "
    "there too. In Photos, select the ones to show, choose File > Export > Export Unmodified "
    "Originals, and save them in a folder that Kindred reads. Any names that they were given "
    "here come back with them."
)


def queue_scan(folder_id: int, within: str = "") -> None:
    """A scan for a server that runs while files arrive."""
    enqueue(SCAN_JOB, folder_id=folder_id, within=escaped(within), settle=True)


def checked(path: str | Path) -> Path:
    """The real place of a folder that can be read."""
    try:
        root = Path(path).expanduser().resolve()
    except (RuntimeError, OSError):
        raise Refusal(f"There is no folder {printable(path)}.") from None
    try:
        os.scandir(root).close()
    except FileNotFoundError:
        raise Refusal(f"The folder {printable(root)} does not exist.") from None
    except OSError as error:
        raise Refusal(f"Cannot read the folder {printable(root)}: {error.strerror}.") from None
    if (longest := longest_path()) and len(os.fsencode(root)) > longest:
        raise Refusal(f"That folder’s path is longer than the limit of {longest:,} bytes.")
    if root == settings.HOME or root.is_relative_to(settings.HOME / "renditions"):
        raise Refusal(f"{printable(root)} holds Kindred's own files. Choose another folder.")
    return root


@transaction.atomic
def add_folder(root: Path, by: Member | None = None) -> Folder:
    """The root that covers this folder, which is a new one of the family's if none does."""
    if outer := innermost(list(Folder.objects.all()), root):
        return outer
    folder = Folder.objects.create(path=str(root), added_by=by)
    absorb_nested()
    return folder


def reserve_folder(root: Path, owner_id: int) -> tuple[Folder, set[int]]:
    """Make a folder a private root. Also returns the photos that this has changed."""
    outer = innermost(list(Folder.objects.all()), root)
    if outer and outer.owner_id == owner_id:
        return outer, set()
    folder, _ = Folder.objects.update_or_create(path=str(root), defaults={"owner_id": owner_id})
    if outer:
        outer.files.filter(under(folder.path)).update(folder=folder)
    changed = hand_over(folder.files.exclude(photo__private=True), folder.audience)
    absorb_nested()
    return folder, changed


def apple_libraries_in(folder: Folder) -> list[str]:
    """Those that its last scan passed over, as text to show."""
    bundles = {apple_library_at(unescaped(place)) for place in folder.drives}
    return sorted(map(printable, filter(None, bundles)))


def photos_in(folder: Folder) -> set[int]:
    return set(folder.files.exclude(photo=None).values_list("photo", flat=True))


def absorb_nested() -> None:
    """Roots nest only where their owners differ, and each file belongs to the innermost."""
    folders = sorted(Folder.objects.all(), key=lambda folder: -len(folder.path))
    for index, inner in enumerate(folders):
        outer = innermost(folders[index + 1 :], Path(inner.path))
        if outer and outer.owner_id == inner.owner_id:
            inner.files.update(folder=outer)
            inner.delete()


def innermost(folders: list[Folder], path: Path) -> Folder | None:
    covering = (folder for folder in folders if is_reached(path, Path(folder.path)))
    return max(covering, key=lambda folder: len(folder.path), default=None)
