"""A stretch of a collection, ready to be drawn as tiles under their headings."""

from calendar import monthrange
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import lru_cache
from itertools import chain, groupby

from django.db.models import Count, Max, Min, TextField
from django.db.models.functions import Substr
from django.utils.dateformat import format as spell

from photoapp.accounts.models import Member
from photoapp.albums.models import Favourite
from photoapp.browse.collections import BY_MONTH, BY_YEAR, Collection
from photoapp.library.models import Photo
from photoapp.library.paging import NEWEST_FIRST, OLDEST_FIRST
from photoapp.library.ranking import Placed, Ranking
from photoapp.people.ages import age_in
from photoapp.people.models import Face
from photoapp.videos.appearances import first_appearances
from photoapp.web.forms import MOST_SELECTED, within_limit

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
class Section:
    heading: str
    tiles: list[Tile]
    span: list[str]
    """The places between which lies everything under this heading, also beyond the stretch."""


@dataclass
class Stretch:
    sections: list[Section]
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
    ranking = collection.ranking
    earlier: list[Placed] = []
    later: list[Placed] = []
    more_before = more_after = True
    if place := asked.get("before"):
        earlier, more_before = _trim(ranking.before(str(place), STRETCH + 1), STRETCH, collection)
    elif place := asked.get("after"):
        later, more_after = _trim(ranking.after(str(place), STRETCH + 1), STRETCH, collection)
    elif place := asked.get("at"):
        earlier, more_before = _trim(ranking.before(str(place), LEAD_IN + 1), LEAD_IN, collection)
        later, more_after = _trim(ranking.onward(str(place), STRETCH + 1), STRETCH, collection)
    else:
        more_before = False
        later, more_after = _trim(ranking.first(STRETCH + 1), STRETCH, collection)

    sections = _sections(earlier[::-1] + later, collection, member)
    opens_at = next((placed.photo for placed in later + earlier), None) if asked.get("at") else None
    return Stretch(sections, more_before, more_after, opens_at)


def ids_of(collection: Collection, asked: Mapping[str, object]) -> list[int]:
    """The photos `from` one place `to` another, or else all of them."""
    parts = [collection.photos]
    if "from" in asked:
        parts = collection.ranking.between(str(asked["from"]), str(asked.get("to")))
    found = (
        photos.order_by().values_list("pk", flat=True)[: MOST_SELECTED + 1] for photos in parts
    )
    return within_limit(list(chain.from_iterable(found)))


def months_of(collection: Collection) -> list[Month]:
    """The months that have photos, in the collection's order: those of each rank in turn."""
    ranking = collection.ranking
    return [month for rank in range(len(ranking.ranks)) for month in _months(ranking, rank)]


def _months(ranking: Ranking, rank: int) -> list[Month]:
    order = ranking.order
    month = Substr("taken", 1, 7, output_field=TextField())
    firsts = ranking.ranks[rank].order_by().values(month=month).annotate(size=Count("*"))
    firsts = firsts.annotate(first=(Max if order.descending else Min)("taken"))
    rows: list[tuple[datetime, int]] = sorted(
        firsts.values_list("first", "size"), reverse=order.descending
    )
    return [
        Month(first.date(), size, ranking.place_in(rank, order.place_before(first)))
        for first, size in rows
    ]


def _trim(taken: list[Placed], most: int, collection: Collection) -> tuple[list[Placed], bool]:
    """Some photos, and whether more follow. They end with a section if one ends in time."""
    if len(taken) <= most:
        return taken, False
    headings = [_heading(placed, collection) for placed in taken]
    last_section = headings.index(headings[-1])
    return taken[: last_section if last_section >= most // 2 else most], True


def _sections(shown: list[Placed], collection: Collection, member: Member) -> list[Section]:
    tiles, sections = _tiles(shown, collection, member), []
    for heading, group in groupby(shown, lambda placed: _heading(placed, collection)):
        under = list(group)
        span = _span(under[0], collection) if heading else []
        sections.append(Section(heading, [tiles[placed.photo.pk] for placed in under], span))
    return sections


def _span(placed: Placed, collection: Collection) -> list[str]:
    first = last = day = placed.photo.taken.date()
    if collection.headings == BY_MONTH:
        first, last = day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
    elif collection.headings == BY_YEAR:
        first, last = date(day.year, 1, 1), date(day.year, 12, 31)
    places = (
        OLDEST_FIRST.place_before(datetime.combine(first, time.min)),
        NEWEST_FIRST.place_before(datetime.combine(last, time.max)),
    )
    return [collection.ranking.place_in(placed.rank, place) for place in places]


def _heading(placed: Placed, collection: Collection) -> str:
    spelled = _spelled(placed.photo.taken.date(), collection.headings)
    return f"{spelled} · other matches" if placed.rank else spelled


@lru_cache(maxsize=1024)
def _spelled(day: date, style: str) -> str:
    return spell(day, style)


def _tiles(shown: list[Placed], collection: Collection, member: Member) -> dict[int, Tile]:
    photos = [placed.photo for placed in shown]
    ids = [photo.pk for photo in photos]
    liked = set(Favourite.objects.filter(member=member, photo__in=ids).values_list("photo"))
    tiles = {
        pk: Tile(placed.photo, placed.place, (pk,) in liked)
        for pk, placed in zip(ids, shown, strict=True)
    }
    for photo_id, start in first_appearances(collection.featuring, photos).items():
        tiles[photo_id].start = start
    if person := collection.person:
        faces = Face.objects.filter(person=person, confirmed__in=[True, False], photo__in=ids)
        # Of several appearances in one video, a confirmed one is read last.
        for photo_id, confirmed in faces.order_by("confirmed").values_list("photo", "confirmed"):
            tile = tiles[photo_id]
            tile.suggested = bool(person.name) and not confirmed
            tile.age = age_in(tile.photo, person)
    return tiles
