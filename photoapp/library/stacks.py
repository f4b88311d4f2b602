"""A stack is the files of one shot, shown as one tile.

Each file in one names the photo on top, and its own role. A RAW file shows the same picture as its
JPEG, so both are files of that photo. A Live Photo's clip is a photo of its own, under its still.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet

from photoapp.formats.companions import is_edited
from photoapp.formats.kinds import is_raw
from photoapp.formats.metadata import Metadata
from photoapp.formats.sidecars import sidecars_in
from photoapp.library.audiences import hand_over
from photoapp.library.facts import is_from_tags
from photoapp.library.models import FAMILY, Audience, File, Photo

SAME_SHOT = timedelta(seconds=2)


def other_half(file: File, metadata: Metadata, audience: Audience) -> Photo | None:
    """Of a RAW+JPEG pair: for the RAW, the JPEG's photo; for the JPEG, one shown from the RAW."""
    namesakes = sidecars_in(file.path.parent).namesakes(file.name)
    names = [name for name in namesakes if is_raw(name) != is_raw(file.name)]
    if not names:
        return None
    halves = File.objects.filter(directory=file.directory, name__in=names, status=File.Status.OK)
    if audience != FAMILY:  # Else any will do, for the other half of a private photo is private.
        halves = halves.filter(audience.q("photo__"))
    for half in halves.select_related("photo"):
        photo = half.photo
        if not photo or photo.kind != "photo":
            continue
        if is_raw(half.name) and half.digest != photo.digest:
            continue
        # Cameras reuse their numbers, so equal names alone prove nothing.
        dated = is_from_tags(photo.taken_source) and is_from_tags(metadata.taken_source)
        if not dated or abs(photo.taken - metadata.taken) <= SAME_SHOT:
            return photo
    return None


def gather_raws(photo: Photo) -> None:
    """Call this when a known photo has gained a file, or is shown from another."""
    others = photo.files.exclude(digest=photo.digest).values_list("pk", "name")
    if raws := [pk for pk, name in others if is_raw(name)]:
        File.objects.filter(pk__in=raws).update(stack=photo, role=File.Role.RAW)


def gather_clips(file: File) -> set[int]:
    """The halves of a Live Photo arrive in either order. Returns the photos that changed."""
    halves = file.folder.files.filter(live_id__gt="", live_id=file.live_id, status=File.Status.OK)
    changed = set()
    if kept := halves.filter(directory=file.directory, photo__private=True).first():
        assert kept.photo
        changed = hand_over(halves.filter(directory=file.directory), kept.photo.audience)
    return changed | pair_clips(file.folder_id, file.live_id)


def pair_clips(folder_id: int, live_id: str) -> set[int]:
    """Put each clip of one shot under its still, or bring it out. Returns the clips that moved."""
    # Only within one root, so that nobody's private still hides the family's clip.
    halves = File.objects.filter(live_id__gt="", live_id=live_id, folder=folder_id).order_by("pk")
    here = [(file, file.photo) for file in halves.select_related("photo", "stack") if file.photo]
    present = defaultdict(list)
    for file, photo in here:
        if file.status == File.Status.OK:
            present[photo.audience, photo.kind].append(file)
    moved = set()
    for clip, video in ((file, photo) for file, photo in here if photo.kind == "video"):
        top = _top_of(clip, present[video.audience, "photo"], present[video.audience, "video"])
        if top != clip.stack_id:
            File.objects.filter(pk=clip.pk).update(stack=top, role=File.Role.CLIP if top else "")
            moved.add(video.pk)
    return moved


def _top_of(clip: File, stills: list[File], clips: list[File]) -> int | None:
    """An edit keeps the shot's identifier, so only names tell its halves from the original's."""
    with_clips = {is_edited(other.name) for other in clips} - {is_edited(clip.name)}
    if free := [still for still in stills if is_edited(still.name) not in with_clips]:
        return max(free, key=lambda still: _kinship(still, clip)).photo_id
    if not (top := clip.stack) or any(still.photo_id == top.pk for still in stills):
        return None
    # Its still lies in another root now, or was thrown away, and the clip with it.
    return top.pk if top.trashed or top.files.filter(status=File.Status.OK).exists() else None


def _kinship(still: File, clip: File) -> tuple[bool, bool, bool]:
    return (
        is_edited(still.name) == is_edited(clip.name),
        still.path.stem.casefold() == clip.path.stem.casefold(),
        still.directory == clip.directory,
    )


def clips_under(stills: Iterable[int]) -> dict[int, list[int]]:
    """The ids of the clips that can be shown, for each Live Photo's id."""
    files = File.objects.filter(stack__in=stills, role=File.Role.CLIP)
    shown = files.filter(photo__missing=False, photo__trashed=None).order_by("photo")
    clips = defaultdict(list)
    for still, clip in shown.values_list("stack", "photo").distinct():
        clips[still].append(clip)
    return dict(clips)


def whole_stacks(files: QuerySet[File]) -> Q:
    """For `File`: these, and every other file of their tiles."""
    tiles = Photo.objects.filter(Q(pk__in=files.values("photo")) | Q(pk__in=files.values("stack")))
    return Q(pk__in=files) | Q(photo__in=tiles) | Q(stack__in=tiles)
