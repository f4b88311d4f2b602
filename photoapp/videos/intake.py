"""What the import records of videos, Live Photos and motion photos."""

from dataclasses import dataclass

from photoapp.formats import companions
from photoapp.formats.geometry import Box
from photoapp.library.models import File, Photo
from photoapp.people.intake import Move, seen_faces
from photoapp.people.summaries import refresh_people_in
from photoapp.videos.models import Clip, LiveHalf


@dataclass(frozen=True)
class Motion:
    """What moves in a file."""

    offset: int | None = None
    """Where its video starts, if it holds one."""
    browser_type: str = ""
    live_id: str = ""
    move: Move | None = None
    """Where an edit of a video has taken its faces."""


def motion_in_photo(data: bytes) -> Motion:
    return Motion(companions.motion_offset(data), live_id=companions.live_photo_id(data))


def store_motion(photo: Photo, file: File, motion: Motion, *, is_new: bool) -> None:
    """Call this for the file that the photo is shown from. An ordinary new photo costs nothing."""
    if motion.offset is not None:
        # A fresh row, so that work which was given up is tried again when the file changes.
        clip = Clip(photo=photo, offset=motion.offset, browser_type=motion.browser_type)
        if not clip.plays_as_it_is:
            is_live = motion.offset or motion.live_id
            clip.copy_urgency = Clip.Urgency.LIVE if is_live else Clip.Urgency.VIDEO
        clip.save()
    elif not is_new:
        Clip.objects.filter(photo=photo).delete()
    if motion.move:
        move_tracks(photo, motion.move)
    if motion.live_id:
        _pair(photo, file, motion.live_id[:36])


def move_tracks(photo: Photo, move: Move) -> None:
    """Keep the tracks on their faces until the search, which the change calls for, finds them."""
    for face in seen_faces(photo):
        face.box = move(Box(*face.box))
        face.glimpses = [[at, *move(Box(*box))] for at, *box in face.glimpses or ()] or None
        face.save(update_fields=["x", "y", "w", "h", "glimpses"])


def _pair(photo: Photo, file: File, identifier: str) -> None:
    LiveHalf(photo=photo, identifier=identifier).save()
    halves = LiveHalf.objects.filter(identifier=identifier).values("photo")
    # Only within one root, so that nobody's private still hides the family's clip.
    nearby = Photo.objects.filter(pk__in=halves, files__folder=file.folder, missing=False)
    if still := nearby.filter(kind="photo").order_by("pk").first():
        clips = list(nearby.filter(kind="video").exclude(still=still).values_list("pk", flat=True))
        Photo.objects.filter(pk__in=clips).update(still=still, indexed=False)
        refresh_people_in(clips)
