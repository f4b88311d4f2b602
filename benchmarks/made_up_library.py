"""Fills the open library with rows shaped like a family's: no pictures, and the same every time."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction

from benchmarks.working import finish_stages
from photoapp.albums import entries
from photoapp.albums.models import Album
from photoapp.base.batches import batched
from photoapp.base.text import fold
from photoapp.library.models import File, Folder, Photo
from photoapp.people.models import Face, Person
from photoapp.people.summaries import refresh_people
from photoapp.search.indexing import INDEX_STAGE

FIRST_YEAR, YEARS = 2000, 25
PHOTOS_AN_OUTING = 20
FACES_A_PHOTO = 2
VECTOR_BYTES = 512
FEW = 150
LISBON, ZURICH, SAO_PAULO = (38.71, -9.14), (47.37, 8.54), (-23.55, -46.63)
CAPTIONS = ("", "", "", "", "", "", "", "Birthday cake", "A day at the beach", "In the garden")
ONE_CAPTION = "Not amused"
"""Of the oldest photo. Read the other way, it finds all the rest."""


@dataclass
class Landmarks:
    """The ids of what is worth measuring."""

    anna: int
    """In two photos of five, through all the years."""
    grandpa: int
    """In every photo of the first five years and none later."""
    cousin: int
    """In the same few photos, however large the library."""
    small_album: int
    large_album: int
    """A fifth of the library."""
    middle_photo: int
    folder: int


def build_library(size: int) -> Landmarks:
    """`size` photos over 25 years, with a file and two faces each, indexed for search."""
    chance = random.Random(0)
    with transaction.atomic():
        folder = Folder.objects.create(path="/photos")
        photo_ids = _photos(folder, size, chance)
        anna, grandpa, cousin = _people(photo_ids, chance)
        albums = [Album.objects.create(title=title) for title in ("Wedding", "Holidays")]
        for album, count in zip(albums, (min(FEW, size), size // 5), strict=True):
            entries.append(album, chance.sample(photo_ids, count))
    refresh_people(Person.objects.values_list("pk", flat=True))
    finish_stages(INDEX_STAGE)
    small, large = (album.pk for album in albums)
    return Landmarks(anna, grandpa, cousin, small, large, photo_ids[size // 2], folder.pk)


def _photos(folder: Folder, size: int, chance: random.Random) -> list[int]:
    photo_ids = []
    for numbers in batched(range(size), 50 * PHOTOS_AN_OUTING):
        photos = Photo.objects.bulk_create(_photo(number, size, chance) for number in numbers)
        File.objects.bulk_create(
            File(
                folder=folder,
                directory=f"/photos/{photo.taken:%Y/%m}",
                name=photo.name,
                size=1,
                modified_ns=1,
                photo=photo,
                status=File.Status.OK,
            )
            for photo in photos
        )
        photo_ids += [photo.pk for photo in photos]
    return photo_ids


def _photo(number: int, size: int, chance: random.Random) -> Photo:
    outing, within = divmod(number, PHOTOS_AN_OUTING)
    day = outing * PHOTOS_AN_OUTING * YEARS * 365 // size
    lat, lon = (LISBON, ZURICH, SAO_PAULO, (None, None))[outing % 4]
    width, height = chance.choice([(4032, 3024), (3024, 4032), (6000, 4000)])
    caption = chance.choice(CAPTIONS)
    return Photo(
        digest=chance.randbytes(32).hex(),
        name=f"IMG_{number:06}.jpg",
        width=width,
        height=height,
        taken=datetime(FIRST_YEAR, 1, 1, 10) + timedelta(days=day, minutes=within),
        taken_source="exif",
        lat=lat,
        lon=lon,
        caption=caption if number else ONE_CAPTION,
    )


def _people(photo_ids: list[int], chance: random.Random) -> tuple[int, int, int]:
    names = ["Anna", "Grandpa", "Cousin", *(f"Friend {number}" for number in range(50))]
    anna, grandpa, cousin, *others = Person.objects.bulk_create(
        [Person(name=name, name_key=fold(name), born=datetime(1990, 1, 1).date()) for name in names]
        + [Person() for _ in range(len(photo_ids) // 100)]
    )
    with_cousin = set(chance.sample(photo_ids, min(FEW, len(photo_ids))))
    last_with_grandpa = photo_ids[len(photo_ids) // 5]

    def faces_in(photo_id: int) -> list[Face]:
        present = (
            [cousin] * (photo_id in with_cousin)
            + [grandpa] * (photo_id < last_with_grandpa)
            + [anna] * (chance.random() < 0.4)
            + chance.sample(others, FACES_A_PHOTO)
        )
        return [
            Face(
                photo_id=photo_id,
                person=person,
                x=0.1 + 0.4 * place,
                y=0.2,
                w=0.2,
                h=0.3,
                grouping=Face.Grouping.CLUSTERED,
                vector=bytes(VECTOR_BYTES),
            )
            for place, person in enumerate(present[:FACES_A_PHOTO])
        ]

    for ids in batched(photo_ids):
        Face.objects.bulk_create(face for photo_id in ids for face in faces_in(photo_id))
    return anna.pk, grandpa.pk, cousin.pk
