"""Which photo a file is: by its content, or as an edit."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q
from PIL import Image

from photoapp.base.errors import Unreadable
from photoapp.formats.decode import turn
from photoapp.formats.geometry import CLOCKWISE, INVERSE, Box
from photoapp.formats.kinds import is_raw
from photoapp.library import likeness
from photoapp.library.models import FAMILY, Audience, File, Photo
from photoapp.library.originals import photos_present, present_files, read_original
from photoapp.library.renditions import rendition_path
from photoapp.uploads.layout import is_uploads


@dataclass(frozen=True)
class Edit:
    """A photo that the library knows, and how a file's picture differs from it."""

    photo: Photo
    change: likeness.Difference

    @property
    def turns(self) -> int:
        """Whoever turns the file itself no longer wants the turn that they made in Kindred."""
        return 0 if self.change.turned else self.photo.turns

    def move(self, box: Box) -> Box:
        """From the photo as it was shown to the photo as it will be."""
        in_old_file = box.turned(INVERSE[CLOCKWISE[self.photo.turns]])
        return self.change.move(in_old_file).turned(CLOCKWISE[self.turns])


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def holders(digests: Collection[str]) -> list[tuple[int, str]]:
    """The photos of any audience that have these contents, each with the digest."""
    shown_from = Photo.objects.filter(digest__in=digests).values_list("pk", "digest")
    held = File.objects.filter(digest__in=digests, photo__isnull=False)
    return list(shown_from.union(held.values_list("photo", "digest")))


def photo_with_content(digest: str, audience: Audience) -> Photo | None:
    ids = [pk for pk, _ in holders([digest])]
    return Photo.objects.filter(audience.q(), pk__in=ids).first() if ids else None


def find_edit(file: File, digest: str, thumbnail: Image.Image, audience: Audience) -> Edit | None:
    """The photo that this picture is a version of.

    That is the one which the file held before, one which began as this very content, or one with
    the same pixels whose files are gone: the file was moved and retagged between two scans. Only
    in that last way can a file in the family's folders turn out to be a private photo.
    """
    if file.photo and file.photo.audience == audience and (edit := compare(file.photo, thumbnail)):
        return edit
    sketch = likeness.sketch(thumbnail)
    # Blank pages and black frames all have one sketch.
    alike = Q(sketch=sketch) if max(sketch) - min(sketch) > 16 else Q()
    likely = Photo.objects.filter(Q(first_digest=digest) | alike).order_by("-missing", "-private")
    if audience != FAMILY or is_uploads(file.folder):
        likely = likely.filter(audience.q())
    candidates = likely.values_list("pk", "first_digest", "private", "owner")[:3]
    present = photos_present([pk for pk, *_ in candidates])
    for pk, first_digest, private, owner_id in candidates:
        began_so = (first_digest, (private, owner_id)) == (digest, audience)
        photo = likely.filter(pk=pk).first() if began_so or pk not in present else None
        if photo and not _was_shown(photo) and (edit := compare(photo, thumbnail)):
            return edit
    return None


def _was_shown(photo: Photo) -> bool:
    """Whether it is a private row whose files have all gone to the family's."""
    ours = Photo.objects.filter(FAMILY.q(), digest=photo.digest)
    return photo.private and not photo.files.exists() and ours.exists()


def compare(photo: Photo, thumbnail: Image.Image) -> Edit | None:
    aspect = (photo.width / photo.height) ** (-1 if photo.turns % 2 else 1)
    change = likeness.compare_whole(bytes(photo.sketch), aspect, thumbnail)
    if not change and (old := _old_thumbnail(photo)):
        change = likeness.compare_parts(old, thumbnail)
    return Edit(photo, change) if change else None


def is_held_elsewhere(photo: Photo, file: File) -> bool:
    """Whether another file still shows the photo as it was. A RAW gives way to its JPEG."""
    others = (other for other in present_files(photo) if other.pk != file.pk)
    return any(
        (is_raw(file.name) or not is_raw(other.name))
        and not (other.is_waiting and _was_edited(other))
        for other in others
    )


def _was_edited(file: File) -> bool:
    """A file also waits to be read when only its sidecar has changed."""
    try:
        return digest_of(read_original(file)) != file.digest
    except Unreadable:
        return True


def _old_thumbnail(photo: Photo) -> Image.Image | None:
    try:
        with Image.open(rendition_path(photo, "thumbnail")) as shown:
            return turn(shown.convert("L"), INVERSE[CLOCKWISE[photo.turns]])
    except OSError:
        return None
