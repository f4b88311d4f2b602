"""What the import records of videos, Live Photos and motion photos."""

from dataclasses import dataclass

from photoapp.formats import companions
from photoapp.library.models import Photo
from photoapp.people.intake import Mover, move_faces
from photoapp.videos.models import Clip


@dataclass(frozen=True)
class Motion:
    """What moves in a file."""

    offset: int | None = None
    """Where its video starts, if it holds one."""
    browser_type: str = ""
    live_id: str = ""
    move: Mover | None = None
    """Where an edit of a video has taken its faces."""


def motion_in_photo(data: bytes) -> Motion:
    return Motion(companions.motion_offset(data), live_id=companions.live_photo_id(data))


def store_motion(photo: Photo, motion: Motion, *, is_new: bool) -> None:
    """Call this for the file that the photo is shown from. An ordinary new photo costs nothing."""
    if motion.offset is not None:
        Clip(photo=photo, offset=motion.offset, browser_type=motion.browser_type).save()
    elif not is_new:
        Clip.objects.filter(photo=photo).delete()
    if motion.move:
        move_faces([photo.pk], motion.move)
