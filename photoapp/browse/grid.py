"""A stretch of a collection, ready to be drawn as tiles under their headings."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from itertools import groupby

from django.db.models import Count, Max, Min, QuerySet, TextField
from django.db.models.functions import Substr
from django.utils.dateformat import format as spell

from photoapp.accounts.models import Member
from photoapp.albums.models import Favourite
from photoapp.browse.collections import Collection
from photoapp.browse.details import age_on
from photoapp.library.models import Photo
from photoapp.people.models import Face

STRETCH = 120
LEAD_IN = 40
"""Photos shown above the place at which a page opens, so that it can be scrolled both ways."""


@dataclass
class Tile:
    photo: Photo
    place: str
    favourite: bool
    age: str = ""
    suggested: bool = False
    start: float | None = None


@dataclass
class Stretch:
    sections: list[tuple[str, list[Tile]]]
    more_before: bool
    more_after: bool
    opens_at: Photo | None


@dataclass
class Month:
    day: date
    size: int
    place: str


def stretch_of(collection: Collection, member: Member, asked: Mapping[str, object]) -> Stretch:
    """The photos `before`, `after` or around (`at`) a place, or else the first ones."""
    photos, order = collection.photos, collection.order
    earlier: list[Photo] = []
    later: list[Photo] = []
    more_before = more_after = True
    if place := asked.get("before"):
        earlier, more_before = _take(order.before(photos, str(place)), STRETCH, collection)
    elif place := asked.get("after"):
        later, more_after = _take(order.after(photos, str(place)), STRETCH, collection)
    elif place := asked.get("at"):
        earlier, more_before = _take(order.before(photos, str(place)), LEAD_IN, collection)
        later, more_after = _take(order.onward(photos, str(place)), STRETCH, collection)
    else:
        more_before = False
        later, more_after = _take(order.sort(photos), STRETCH, collection)

    tiles = _tiles(earlier[::-1] + later, collection, member)
    sections = groupby(tiles, lambda tile: _heading(tile.photo.taken.date(), collection.headings))
    opens_at = next(iter(later + earlier), None) if asked.get("at") else None
    return Stretch([(h, list(group)) for h, group in sections], more_before, more_after, opens_at)


def months_of(collection: Collection) -> list[Month]:
    """The months that have photos, in the collection's order."""
    order = collection.order
    month = Substr("taken", 1, 7, output_field=TextField())
    firsts = collection.photos.order_by().values(month=month).annotate(size=Count("*"))
    firsts = firsts.annotate(first=(Max if order.descending else Min)("taken"))
    rows: list[tuple[datetime, int]] = sorted(
        firsts.values_list("first", "size"), reverse=order.descending
    )
    return [Month(first.date(), size, order.place_before(first)) for first, size in rows]


def _take(photos: QuerySet[Photo], most: int, collection: Collection) -> tuple[list[Photo], bool]:
    """Some photos, and whether more follow. They end with a section if one ends in time."""
    taken = list(photos[: most + 1])
    if len(taken) <= most:
        return taken, False
    headings = [_heading(photo.taken.date(), collection.headings) for photo in taken]
    last_section = headings.index(headings[-1])
    return taken[: last_section if last_section >= most // 2 else most], True


@lru_cache(maxsize=1024)
def _heading(day: date, style: str) -> str:
    return spell(day, style)


def _tiles(photos: list[Photo], collection: Collection, member: Member) -> list[Tile]:
    ids = [photo.pk for photo in photos]
    liked = set(Favourite.objects.filter(member=member, photo__in=ids).values_list("photo"))
    tiles = {p.pk: Tile(p, collection.order.place_of(p), (p.pk,) in liked) for p in photos}
    if person := collection.person:
        faces = Face.objects.filter(person=person, confirmed__in=[True, False], photo__in=ids)
        # Of several appearances in one video, the last to be read is the earliest confirmed one.
        for photo_id, confirmed, start in faces.order_by("confirmed", "-start").values_list(
            "photo", "confirmed", "start"
        ):
            tile = tiles[photo_id]
            tile.suggested, tile.start = bool(person.name) and not confirmed, start
            tile.age = age_on(tile.photo.taken.date(), person.born) if person.born else ""
    return list(tiles.values())
