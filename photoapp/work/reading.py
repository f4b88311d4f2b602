"""The slow half of the import: a file is read once and decoded at most once. No row is written."""

from copy import copy
from dataclasses import dataclass, field

from PIL import Image

from clustering.faces import FaceModels
from photoapp.library import identity, likeness
from photoapp.library.media.decode import decode, turn
from photoapp.library.media.geometry import CLOCKWISE
from photoapp.library.media.kinds import is_raw
from photoapp.library.media.metadata import Metadata, read_metadata
from photoapp.library.media.regions import merge
from photoapp.library.media.tags import Region
from photoapp.library.models import File, Photo
from photoapp.library.originals import present_files, read_original
from photoapp.library.renditions import WORKING_SIDE, make_thumbnail, save_rendition
from photoapp.people import intake, tags


@dataclass
class Reading:
    digest: str
    metadata: Metadata
    known: Photo | None = None
    """The photo that the file holds, as the reading found it. None if it is new."""
    shown: Photo | None = None
    """The photo as it is to be shown, if the file had to be decoded."""
    sightings: list[intake.Sighting] = field(default_factory=list)
    inherited: list[Region] = field(default_factory=list)
    """The names in the photo of which this is an edited copy."""

    def regions(self, photo: Photo) -> tuple[Region, ...]:
        """The names for the photo's faces, as it is shown."""
        orientation = CLOCKWISE[photo.turns]
        own = (Region(name, box.turned(orientation)) for name, box in self.metadata.regions)
        return merge(self.inherited, own)


def read(file: File, models: FaceModels) -> Reading:
    data = read_original(file)
    reading = Reading(identity.digest_of(data), read_metadata(file.path, data))
    reading.known = identity.photo_with_content(reading.digest)
    if not reading.known and is_raw(file.name):
        reading.known = identity.other_half(file, reading.metadata)
    if not reading.known:
        _read_new_content(reading, file, data, models)
    elif _needs_search(reading, reading.known, models):
        reading.shown = copy(reading.known)
        image = decode(data, long_side=WORKING_SIDE).image
        _search(reading, reading.shown, image, models, likeness.UNMOVED.move)
    return reading


def _needs_search(reading: Reading, photo: Photo, models: FaceModels) -> bool:
    if not tags.are_all_placed(photo, reading.regions(photo)):
        return True
    # Of a photo's different files, the one that it is shown from does the job if it is there.
    return photo.face_models != models.name and (
        reading.digest == photo.digest
        or all(file.digest != photo.digest for file in present_files(photo))
    )


def _read_new_content(reading: Reading, file: File, data: bytes, models: FaceModels) -> None:
    """A new photo, a new state of a known one, or an edited copy that takes its names along."""
    decoded = decode(data, long_side=WORKING_SIDE)
    thumbnail = make_thumbnail(decoded.image)
    sketch = likeness.sketch(thumbnail)
    edit = _find_edit(reading, file, decoded.image, thumbnail, models)
    if edit and not identity.is_held_elsewhere(edit.photo, file):
        reading.known = edit.photo
    elif edit and edit.photo == file.photo and sketch == bytes(edit.photo.sketch):
        reading.known = edit.photo  # One of several copies was retagged, and is still a copy.
        if not _needs_search(reading, edit.photo, models):
            return
    elif edit:
        reading.inherited = tags.confirmed_regions(edit.photo, edit.move)

    photo = reading.shown = copy(reading.known) or Photo(first_digest=reading.digest)
    photo.digest, photo.sketch, photo.turns = reading.digest, sketch, edit.turns if edit else 0
    size = decoded.width, decoded.height
    photo.width, photo.height = size[::-1] if photo.turns % 2 else size
    if photo.turns:
        thumbnail = make_thumbnail(turn(decoded.image, CLOCKWISE[photo.turns]))
    save_rendition(photo, "thumbnail", thumbnail)
    _search(reading, photo, decoded.image, models, (edit or likeness.UNMOVED).move)


def _find_edit(
    reading: Reading, file: File, image: Image.Image, thumbnail: Image.Image, models: FaceModels
) -> identity.Edit | None:
    if raw := identity.other_half(file, reading.metadata):
        return identity.compare(raw, thumbnail) or identity.Edit(raw, likeness.UNMOVED)
    edit = identity.find_edit(file, reading.digest, thumbnail)
    # Faces are described upright, so after a turn the old and new ones cannot be compared.
    if edit and edit.change is not likeness.UNMOVED and not edit.change.turned:
        shown = turn(image, CLOCKWISE[edit.turns])
        if intake.shows_other_people(edit.photo, shown, edit.move, models):
            return None
    return edit


def _search(
    reading: Reading, photo: Photo, image: Image.Image, models: FaceModels, move: intake.Move
) -> None:
    photo.face_models = models.name
    tagged = [region.box for region in reading.regions(photo)]
    shown = turn(image, CLOCKWISE[photo.turns])
    reading.sightings = intake.find_faces(photo, shown, models, tagged=tagged, move=move)
