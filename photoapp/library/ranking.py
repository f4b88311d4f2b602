"""Photos in ranks, the best first, entered at any place for the same cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import QuerySet

from photoapp.library.models import Photo
from photoapp.library.paging import Order

RANK_MARK = "_"


class Placed(NamedTuple):
    photo: Photo
    rank: int
    place: str


@dataclass(frozen=True)
class Ranking:
    """Sets of photos that follow one another, each in the same order. Most grids have only one.

    They are read in turn, because sorting by rank would read every photo of each. A place is
    one in the order, with any rank but the first after it: `20190614093000-52_1`.
    """

    ranks: Sequence[QuerySet[Photo]]
    order: Order

    def place_in(self, rank: int, place: str) -> str:
        return f"{place}{RANK_MARK}{rank}" if rank else place

    def place_of(self, photo: Photo) -> str:
        holding = (rank for rank, photos in enumerate(self.ranks[:-1]) if photos.contains(photo))
        return self._placed(photo, next(holding, len(self.ranks) - 1)).place

    def first(self, most: int) -> list[Placed]:
        return self._take(0, self.order.sort(self.ranks[0]), most)

    def onward(self, place: str, most: int) -> list[Placed]:
        """The photos from a place on, beginning with the one that is there."""
        rank, within = self._read(place)
        return self._take(rank, self.order.onward(self.ranks[rank], within), most)

    def after(self, place: str, most: int) -> list[Placed]:
        rank, within = self._read(place)
        return self._take(rank, self.order.after(self.ranks[rank], within), most)

    def before(self, place: str, most: int) -> list[Placed]:
        """The nearest first."""
        rank, within = self._read(place)
        return self._take(rank, self.order.before(self.ranks[rank], within), most, backwards=True)

    def between(self, one: str, other: str) -> list[QuerySet[Photo]]:
        """What each rank holds between two places, both included, whichever comes first."""
        (first, start), (last, end) = sorted(map(self._read, (one, other)))
        if first == last:
            return [self.order.between(self.ranks[first], start, end)]
        opening = self.order.onward(self.ranks[first], start)
        return [opening, *self.ranks[first + 1 : last], self.order.up_to(self.ranks[last], end)]

    def without(self, photo: Photo) -> "Ranking":
        return Ranking([photos.exclude(pk=photo.pk) for photos in self.ranks], self.order)

    def neighbours(self, place: str) -> tuple[Photo | None, Photo | None]:
        def only(found: Iterable[Placed]) -> Photo | None:
            return next((placed.photo for placed in found), None)

        return only(self.before(place, 1)), only(self.after(place, 1))

    def _take(
        self, rank: int, rest: QuerySet[Photo], most: int, *, backwards: bool = False
    ) -> list[Placed]:
        """The rest of one rank, and then the ranks beyond it."""
        taken = [self._placed(photo, rank) for photo in rest[:most]]
        beyond = rank - 1 if backwards else rank + 1
        if len(taken) == most or not 0 <= beyond < len(self.ranks):
            return taken
        whole = self.order.sort(self.ranks[beyond])
        rest = whole.reverse() if backwards else whole
        return taken + self._take(beyond, rest, most - len(taken), backwards=backwards)

    def _placed(self, photo: Photo, rank: int) -> Placed:
        return Placed(photo, rank, self.place_in(rank, self.order.place_of(photo)))

    def _read(self, place: str) -> tuple[int, str]:
        within, _, rank = place.partition(RANK_MARK)
        if rank and not (rank.isdecimal() and len(rank) == 1):
            raise ObjectDoesNotExist("No such place among the photos.")
        # A rank may have emptied since the address was saved.
        return min(int(rank or 0), len(self.ranks) - 1), within
