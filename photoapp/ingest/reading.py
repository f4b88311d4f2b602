"""The slow half of the import: a file is read once and decoded at most once. No row is written."""

from contextlib import suppress
from copy import copy

from PIL import Image

from clustering.faces import FaceModels
from photoapp.formats.companions import other_view
from photoapp.formats.decode import decode, turn
from photoapp.formats.errors import Unreadable
from photoapp.formats.geometry import CLOCKWISE
from photoapp.formats.kinds import is_raw, is_video
from photoapp.formats.metadata import read_metadata
from photoapp.ingest import identity
from photoapp.ingest.damage import RUINED, Outline
from photoapp.ingest.outcome import Reading
from photoapp.library import likeness
from photoapp.library.models import File, Photo
from photoapp.library.originals import opened, present_files, read_whole
from photoapp.library.renditions import WORKING_SIDE, make_thumbnail, save_rendition
from photoapp.people import intake, tags
from photoapp.people.models import Recognition
from photoapp.videos.intake import motion_in_photo


def read(file: File, models: FaceModels) -> Reading:
    with opened(file) as stream:
        outline = Outline.of(stream)
        holds_video = is_video(file.name, outline.first_bytes)
        if (holds_video or is_raw(file.name)) and outline.is_cut_from(file):
            raise Unreadable(RUINED)
        data = b"" if holds_video else read_whole(stream)
    if holds_video:
        # Imported here to keep FFmpeg out of processes that never open a video.
        from photoapp.ingest import reading_videos

        return reading_videos.read(file, outline)
    reading = Reading(identity.digest_of(data), outline, read_metadata(file.path, data))
    reading.motion = motion_in_photo(data)
    reading.known = identity.photo_with_content(reading.digest)
    if not reading.known and is_raw(file.name):
        reading.known = identity.other_half(file, reading.metadata)
    if reading.known and reading.known.damaged:
        _protect_whole_photo(file)
    if not reading.known:
        _read_new_content(reading, file, data, models)
    elif _needs_search(reading, reading.known):
        reading.shown = copy(reading.known)
        image = decode(data, long_side=WORKING_SIDE).image
        _search(reading, reading.shown, data, image, models, likeness.UNMOVED.move)
    return reading


def _protect_whole_photo(file: File) -> None:
    """Damaged content never takes its place, so it is still itself when the file is whole again."""
    if file.photo and not file.photo.damaged:
        raise Unreadable(RUINED)


def _needs_search(reading: Reading, photo: Photo) -> bool:
    if not tags.are_all_placed(photo, reading.regions(photo)):
        return True
    # Of a photo's different files, the one that it is shown from does the job if it is there.
    return photo.face_models not in Recognition.get().good_enough and (
        reading.digest == photo.digest
        or all(file.digest != photo.digest for file in present_files(photo))
    )


def _read_new_content(reading: Reading, file: File, data: bytes, models: FaceModels) -> None:
    """A new photo, a new state of a known one, or an edited copy that takes its names along."""
    decoded = decode(data, long_side=WORKING_SIDE)
    if not decoded.is_whole:
        _protect_whole_photo(file)
    thumbnail = make_thumbnail(decoded.image)
    sketch = likeness.sketch(thumbnail)
    edit = _find_edit(reading, file, decoded.image, thumbnail, models)
    if edit and not identity.is_held_elsewhere(edit.photo, file):
        reading.known = edit.photo
    elif edit and edit.photo == file.photo and sketch == bytes(edit.photo.sketch):
        reading.known = edit.photo  # One of several copies was retagged, and is still a copy.
        if not _needs_search(reading, edit.photo):
            return
    elif edit:
        reading.inherited = tags.confirmed_regions(edit.photo, edit.move)

    photo = reading.shown = copy(reading.known) or Photo(first_digest=reading.digest)
    photo.digest, photo.sketch, photo.turns = reading.digest, sketch, edit.turns if edit else 0
    photo.damaged = not decoded.is_whole
    size = decoded.width, decoded.height
    photo.width, photo.height = size[::-1] if photo.turns % 2 else size
    if photo.turns:
        thumbnail = make_thumbnail(turn(decoded.image, CLOCKWISE[photo.turns]))
    save_rendition(photo, "thumbnail", thumbnail)
    _search(reading, photo, data, decoded.image, models, (edit or likeness.UNMOVED).move)


def _find_edit(
    reading: Reading, file: File, image: Image.Image, thumbnail: Image.Image, models: FaceModels
) -> identity.Edit | None:
    if raw := identity.other_half(file, reading.metadata):
        return identity.compare(raw, thumbnail) or identity.Edit(raw, likeness.UNMOVED)
    edit = identity.find_edit(file, reading.digest, thumbnail)
    if not edit and file.photo and reading.outline.completes(file):
        return identity.Edit(file.photo, likeness.UNMOVED)
    # Faces are described upright, so after a turn the old and new ones cannot be compared.
    if edit and edit.change is not likeness.UNMOVED and not edit.change.turned:
        shown = turn(image, CLOCKWISE[edit.turns])
        if intake.shows_other_people(edit.photo, shown, edit.move, models):
            return None
    return edit


def _search(
    reading: Reading,
    photo: Photo,
    data: bytes,
    image: Image.Image,
    models: FaceModels,
    move: intake.Move,
) -> None:
    photo.face_models = models.name
    tagged = [region.box for region in reading.regions(photo)]
    shown = turn(image, CLOCKWISE[photo.turns])
    reading.sightings = intake.find_faces(
        photo, shown, models, tagged=tagged, move=move, other_view=_other_view(photo, data)
    )


def _other_view(photo: Photo, data: bytes) -> Image.Image | None:
    if jpeg := other_view(data):
        with suppress(Unreadable):
            return turn(decode(jpeg, long_side=WORKING_SIDE).image, CLOCKWISE[photo.turns])
    return None
