"""A stack is the files of one shot, shown as one tile.

Each file in one names the photo on top, and its own role. A RAW file shows the same picture as its
JPEG, so both are files of that photo. A Live Photo's clip is a photo of its own, under its still.
"""

from datetime import timedelta

from django.db.models import Q, QuerySet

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
    # Only within one root, so that nobody's private still hides the family's clip.
    halves = file.folder.files.filter(live_id__gt="", live_id=file.live_id, status=File.Status.OK)
    changed = set()
    if kept := halves.filter(directory=file.directory, photo__private=True).first():
        assert kept.photo
        changed = hand_over(halves.filter(directory=file.directory), kept.photo.audience)
    for still in Photo.objects.filter(files__in=halves, kind="photo").order_by("-pk"):
        clips = halves.filter(still.audience.q("photo__"), photo__kind="video")
        clips.update(stack=still, role=File.Role.CLIP)
        changed.update(Photo.objects.filter(files__in=clips).values_list("pk", flat=True))
    return changed


def whole_stacks(files: QuerySet[File]) -> Q:
    """For `File`: these, and every other file of their tiles."""
    tiles = Photo.objects.filter(Q(pk__in=files.values("photo")) | Q(pk__in=files.values("stack")))
    return Q(pk__in=files) | Q(photo__in=tiles) | Q(stack__in=tiles)
