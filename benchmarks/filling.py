"""Put faces that are already described into the library, as an import would have."""

import uuid
from datetime import datetime, timedelta

import numpy as np
from django.db import transaction

from clustering import Faces
from clustering.types import Ints
from photoapp.base.batches import batched
from photoapp.library.dated import FILE_TIME
from photoapp.library.models import Photo
from photoapp.people.models import Chip, Face, Recognition

FIRST_DAY = datetime(2000, 1, 1)


@transaction.atomic
def fill(faces: Faces, pictures: Ints) -> list[int]:
    """`pictures` numbers each face's photo. Returns the faces' ids."""
    Recognition.objects.update_or_create(
        pk=1, defaults={"active": faces.model, "wanted": faces.model}
    )
    numbers, first, places = np.unique(pictures, return_index=True, return_inverse=True)
    photos = Photo.objects.bulk_create(
        Photo(
            digest=uuid.uuid4().hex * 2,
            name=f"{number}.jpg",
            changed=False,
            width=4000,
            height=3000,
            **_date(number, None if faces.years is None else float(faces.years[row])),
        )
        for number, row in zip(numbers.tolist(), first, strict=True)
    )
    ids = []
    for rows in batched(range(len(faces)), 5000):
        stored = Face.objects.bulk_create(
            Face(
                photo=photos[places[row]],
                x=0.4,
                y=0.4,
                w=0.2,
                h=0.2,
                model=faces.model,
                quality=float(faces.quality[row]),
                vector=faces.vectors[row].astype(np.float32).tobytes(),
            )
            for row in rows
        )
        chips = zip(stored, faces.chips(rows), strict=True)
        Chip.objects.bulk_create(Chip(face=face, jpeg=jpeg) for face, jpeg in chips)
        ids += [face.pk for face in stored]
    return ids


def _date(number: int, year: float | None) -> dict[str, object]:
    if year is None:
        return {"taken": FIRST_DAY + timedelta(hours=2 * number), "taken_source": FILE_TIME}
    taken = datetime(int(year), 1, 1) + timedelta(days=int(year % 1 * 365))
    return {"taken": taken, "taken_source": "exif"}
