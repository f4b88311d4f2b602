"""The library as plain records, one for each media file."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from photoapp.base.batches import batched
from photoapp.library.dated import is_dated
from photoapp.library.models import File, Photo
from photoapp.people.estimates import Dater, Guess
from photoapp.people.models import Face

PHOTO_FIELDS = (
    "kind",
    "width",
    "height",
    "taken",
    "taken_source",
    "utc_offset",
    "lat",
    "lon",
    "private",
    "archived",
    "trashed",
)


def records() -> Iterator[dict[str, Any]]:
    files = File.objects.exclude(status=File.Status.NEW).select_related("photo")
    dater = Dater()
    for batch in batched(files.order_by("directory", "name").iterator()):
        faces = defaultdict(list)
        in_batch = Face.objects.filter(photo__in={file.photo_id for file in batch}, dismissed=False)
        for face in in_batch.select_related("person").defer("vector").order_by("pk"):
            faces[face.photo_id].append(_face(face))
        guesses = dater.guesses({f.photo for f in batch if f.photo and not is_dated(f.photo)})
        for file in batch:
            yield {
                "path": str(file.path),
                "status": file.status,
                **({"reason": file.reason} if file.reason else {}),
                **(_photo(file.photo) if file.photo else dict.fromkeys(PHOTO_FIELDS)),
                "taken_estimate": _span(guesses.get(file.photo_id or 0)),
                "faces": faces[file.photo_id or 0],
            }


def _photo(photo: Photo) -> dict[str, Any]:
    return {field: getattr(photo, field) for field in PHOTO_FIELDS} | {
        **({"people_hints": photo.people_hints} if photo.people_hints else {}),
        "taken": photo.taken.isoformat(),
        "trashed": photo.trashed is not None,
        "utc_offset": None if photo.utc_offset is None else _offset(photo.utc_offset),
    }


def _span(guess: Guess | None) -> list[str] | None:
    return [f"{guess.years.first}-01-01", f"{guess.years.last}-12-31"] if guess else None


def _offset(minutes: int) -> str:
    return f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"


def _face(face: Face) -> dict[str, Any]:
    record: dict[str, Any] = {
        "id": face.pk,
        "box": [round(edge, 5) for edge in face.box],
        "group": face.person_id,
        "name": (face.person and face.person.name) or None,
        "confirmed": face.confirmed,
    }
    if face.start is not None:
        record["seconds"] = [round(face.start, 3), round(face.end or 0, 3)]
    return record
