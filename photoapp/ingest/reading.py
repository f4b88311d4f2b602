"""The slow half of the import: a file is read once and decoded at most once. No row is written."""

from PIL import Image

from photoapp.base.errors import Unreadable
from photoapp.formats.decode import decode, turn
from photoapp.formats.geometry import CLOCKWISE
from photoapp.formats.kinds import is_raw, is_video
from photoapp.formats.metadata import read_metadata
from photoapp.ingest import faces, identity
from photoapp.ingest.damage import RUINED, Outline
from photoapp.ingest.outcome import Reading
from photoapp.ingest.privacy import place
from photoapp.jobs.schedule import Shift
from photoapp.library import likeness, stacks
from photoapp.library.models import File, Photo
from photoapp.library.originals import opened, read_whole
from photoapp.library.renditions import WORKING_SIDE, make_thumbnail, save_rendition
from photoapp.people import intake, tags
from photoapp.people.face_models import active_models
from photoapp.videos.intake import motion_in_photo


def read(file: File, shift: Shift) -> Reading:
    with opened(file) as stream:
        holds_video = is_video(file.name, stream.peek())
        data = b"" if holds_video else read_whole(stream)
        outline = Outline.of(stream, file)
    if outline.is_ruin:
        _protect_whole_photo(file)
    if holds_video:
        # Imported here to keep FFmpeg out of processes that never open a video.
        from photoapp.ingest import reading_videos

        return reading_videos.read(file, outline)
    digest, metadata = identity.digest_of(data), read_metadata(file.path, data)
    is_new = not identity.holders([digest])  # As most content is, which then costs one query.
    reading = Reading(digest, outline, metadata, place(file, digest, metadata, is_new=is_new))
    if reading.placing.lagging(file):
        return reading
    audience = reading.placing.audience
    reading.motion = motion_in_photo(data)
    reading.known = None if is_new else identity.photo_with_content(digest, audience)
    if not reading.known and is_raw(file.name):
        reading.known = stacks.other_half(file, metadata, audience)
    if reading.known and reading.known.damaged:
        _protect_whole_photo(file)
    if not reading.known:
        _read_new_content(reading, file, data)
    elif not tags.are_all_placed(reading.known, reading.regions(reading.known)):
        image = decode(data, long_side=WORKING_SIDE).image
        _search(reading, reading.known, data, image, likeness.UNMOVED.move)
    return reading


def _protect_whole_photo(file: File) -> None:
    """Damaged content never takes its place, so it is still itself when the file is whole again."""
    if file.photo and not file.photo.damaged:
        raise Unreadable(RUINED)


def _read_new_content(reading: Reading, file: File, data: bytes) -> None:
    """A new photo, a new state of a known one, or an edited copy that takes its names along."""
    decoded = decode(data, long_side=WORKING_SIDE)
    if not decoded.is_whole:
        _protect_whole_photo(file)
    thumbnail = make_thumbnail(decoded.image)
    sketch = likeness.sketch(thumbnail)
    edit = _find_edit(reading, file, decoded.image, thumbnail)
    if edit and not identity.is_held_elsewhere(edit.photo, file):
        reading.known = edit.photo
    elif edit and edit.photo == file.photo and sketch == bytes(edit.photo.sketch):
        reading.known = edit.photo  # One of several copies was retagged, and is still a copy.
        if tags.are_all_placed(edit.photo, reading.regions(edit.photo)):
            return
    elif edit:
        reading.inherited = tags.confirmed_regions(edit.photo, edit.move)

    photo = reading.shown = reading.to_show()
    photo.digest, photo.sketch, photo.turns = reading.digest, sketch, edit.turns if edit else 0
    photo.damaged = not decoded.is_whole
    size = decoded.width, decoded.height
    photo.width, photo.height = size[::-1] if photo.turns % 2 else size
    if photo.turns:
        thumbnail = make_thumbnail(turn(decoded.image, CLOCKWISE[photo.turns]))
    save_rendition(photo, "thumbnail", thumbnail)
    _search(reading, photo, data, decoded.image, (edit or likeness.UNMOVED).move)


def _find_edit(
    reading: Reading, file: File, image: Image.Image, thumbnail: Image.Image
) -> identity.Edit | None:
    audience = reading.placing.audience
    if raw := stacks.other_half(file, reading.metadata, audience):
        return identity.compare(raw, thumbnail) or identity.Edit(raw, likeness.UNMOVED)
    edit = identity.find_edit(file, reading.digest, thumbnail, audience)
    if not edit and file.photo and reading.outline.is_completion:
        return identity.Edit(file.photo, likeness.UNMOVED)
    # Faces are described upright, so after a turn the old and new ones cannot be compared.
    if edit and edit.change is not likeness.UNMOVED and not edit.change.turned:
        shown = turn(image, CLOCKWISE[edit.turns])
        if intake.shows_other_people(edit.photo, shown, edit.move, active_models()):
            return None
    return edit


def _search(
    reading: Reading, photo: Photo, data: bytes, image: Image.Image, move: intake.Mover
) -> None:
    tagged = [region.box for region in reading.regions(photo)]
    reading.search = faces.search(photo, data, image, tagged, move)
