"""A private folder that was renamed, moved or copied is private in its new place too."""

from collections.abc import Iterator
from pathlib import Path

from django.db.models import Q, QuerySet
from django.utils import timezone

from photoapp.base.batches import batched
from photoapp.ingest.privacy import ONE_MOVE, origin_of
from photoapp.library.fields import under
from photoapp.library.folders import reserve_folder
from photoapp.library.models import File, Folder
from photoapp.people.changes import photos_changed
from photoapp.uploads.layout import is_uploads


def follow_private_folders(root: Folder, arrived: list[File]) -> None:
    """Call this before the files are read, so that the new ones among them are never shown."""
    if is_uploads(root):
        return
    for kept in Folder.objects.exclude(owner=None).exclude(owner=root.owner_id):
        if is_uploads(kept) or not kept.owner_id:
            continue
        root.files.filter(under(kept.path)).update(folder=kept)  # Made since the walk began.
        if root.owner_id and Path(kept.path).exists():
            continue  # Two members may each keep a copy of one folder.
        for home, (file, was) in dict(_possible_homes(kept, arrived)).items():
            is_free = home.is_relative_to(root.path) and not _had_photos(root, home)
            if is_free and _is_from(kept, file, was) and _is_mostly_there(kept, root, home):
                photos_changed(reserve_folder(home, kept.owner_id)[1])


def _possible_homes(kept: Folder, arrived: list[File]) -> Iterator[tuple[Path, tuple[File, File]]]:
    """Where the folder would lie if a file that arrived is the one of its own with that name."""
    for files in batched(arrived):
        namesakes = _known(kept).filter(name__in=[file.name for file in files])
        theirs = {(was.name, was.size): was for was in namesakes}
        for file in files:
            if was := theirs.get((file.name, file.size)):
                tail = was.path.relative_to(kept.path).parts
                if file.path.parts[-len(tail) :] == tail:
                    yield Path(*file.path.parts[: -len(tail)]), (file, was)


def _known(kept: Folder) -> QuerySet[File]:
    """Its own scan may have come first, and found its files gone."""
    gone_long_ago = Q(status=File.Status.MISSING) & ~Q(vanished__gt=timezone.now() - ONE_MOVE)
    return kept.files.exclude(digest="").exclude(gone_long_ago)


def _had_photos(root: Folder, home: Path) -> bool:
    """Files that are moved in among someone else's do not make the place private."""
    theirs = root.files.filter(root.audience.q("photo__"), status=File.Status.OK)
    return theirs.filter(under(str(home))).exists()


def _is_from(kept: Folder, file: File, was: File) -> bool:
    """The family may have a folder of the same files, and that may be the one that moved."""
    origin = origin_of(file, was.digest)
    return origin is not None and origin.folder_id == kept.pk


def _is_mostly_there(kept: Folder, root: Folder, home: Path) -> bool:
    old = Path(kept.path)
    if home.name != old.name and kept.has_entries:
        return False
    sizes = {home / file.path.relative_to(old): file.size for file in _known(kept)}
    found = sum(path.is_file() and path.stat().st_size == size for path, size in sizes.items())
    # While the old place still stands, the new one has to be little more than a copy of it.
    there = root.files.filter(under(str(home))).count() if old.exists() else 0
    return 2 * found >= max(len(sizes), there)
