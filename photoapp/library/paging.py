"""Photos in order, entered at any place for the same cost."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import QuerySet

from photoapp.library.models import Photo

LAST_ID = 10**18 - 1


@dataclass(frozen=True)
class Order:
    """By a field, then by id. A place in it is written as the two, such as `20190614093000-52`.

    A place needs no photo, so it stays good after the one that was there has gone.
    """

    field: str
    descending: bool = False

    def sort(self, photos: QuerySet[Photo]) -> QuerySet[Photo]:
        sign = "-" * self.descending
        return photos.order_by(f"{sign}{self.field}", f"{sign}pk")

    def place_of(self, photo: Photo) -> str:
        return self._place(getattr(photo, self.field), photo.pk)

    def place_before(self, moment: datetime) -> str:
        return self._place(moment, LAST_ID if self.descending else 0)

    def onward(self, photos: QuerySet[Photo], place: str) -> QuerySet[Photo]:
        """The photos from a place on, beginning with the one that is there."""
        return self._from(photos, *self._read(place))

    def after(self, photos: QuerySet[Photo], place: str) -> QuerySet[Photo]:
        value, pk = self._read(place)
        return self._from(photos, value, pk - 1 if self.descending else pk + 1)

    def before(self, photos: QuerySet[Photo], place: str) -> QuerySet[Photo]:
        """The nearest first."""
        return Order(self.field, not self.descending).after(photos, place)

    def up_to(self, photos: QuerySet[Photo], place: str) -> QuerySet[Photo]:
        """The photos before a place and the one that is there, the nearest first."""
        return Order(self.field, not self.descending).onward(photos, place)

    def between(self, photos: QuerySet[Photo], one: str, other: str) -> QuerySet[Photo]:
        first, last = sorted((one, other), key=self._read, reverse=self.descending)
        return self.onward(self.up_to(photos, last), first)

    def _from(self, photos: QuerySet[Photo], value: Any, pk: int) -> QuerySet[Photo]:
        reached, passed = ("lte", "gt") if self.descending else ("gte", "lt")
        photos = photos.filter(**{f"{self.field}__{reached}": value})
        return self.sort(photos.exclude(**{self.field: value, f"pk__{passed}": pk}))

    def _place(self, value: datetime | int, pk: int) -> str:
        return f"{re.sub(r'[-: ]', '', str(value))[:14]}-{pk}"

    def _read(self, place: str) -> tuple[datetime | int, int]:
        try:
            value, pk = place.split("-")
            if self.field == "taken":
                return datetime.strptime(value, "%Y%m%d%H%M%S"), int(pk)
            return int(value), int(pk)
        except ValueError as error:
            raise ObjectDoesNotExist("No such place among the photos.") from error


NEWEST_FIRST = Order("taken", descending=True)
OLDEST_FIRST = Order("taken")
LAST_ADDED_FIRST = Order("id", descending=True)
AS_ARRANGED = Order("position")
