"""Moving photos within an album."""

from itertools import accumulate
from typing import TypedDict

from photoapp.albums.models import Album, Entry
from photoapp.base.batches import update_rows

SORTED_BY = {
    Album.Order.OLDEST.value: ("photo__taken", "photo_id"),
    Album.Order.NEWEST.value: ("-photo__taken", "-photo_id"),
    Album.Order.ARRANGED.value: ("position", "photo_id"),
}

Places = list[tuple[int, int]]
"""Positions, each with the id of its entry."""


class Move(TypedDict):
    """In ids of entries, which outlast the joining of a photo to its twin."""

    entries: list[int]
    beside: int | None
    """None stands for the end."""
    is_after: bool
    newest: int
    """Entries that were added later take no part."""


def plan(album: Album, photo_ids: list[int], beside: int | None, is_after: bool) -> Move:
    entry_of = dict(album.entries.values_list("photo", "pk"))
    return Move(
        entries=[entry_of[pk] for pk in photo_ids if pk in entry_of],
        beside=entry_of.get(beside or 0),
        is_after=is_after,
        newest=max(entry_of.values(), default=0),
    )


def changes_anything(album: Album, move: Move) -> bool:
    shown = list(_positions(album, move, album.order))
    return _reordered(shown, move) != shown


def make(album: Album, move: Move, order: str) -> Places:
    """The other photos stay as they show in `order`. Returns the places that it overwrote."""
    position_of = _positions(album, move, order)
    moved = _reordered(list(position_of), move)
    # The same positions are dealt out again, so that a short move writes few rows.
    free = accumulate(sorted(position_of.values()), lambda last, one: max(last + 1, one))
    places = [(at, pk) for at, pk in zip(free, moved, strict=True) if at != position_of[pk]]
    put(places)
    return [(position_of[pk], pk) for _, pk in places]


def put(places: Places) -> None:
    update_rows(Entry, ["position"], places)


def _positions(album: Album, move: Move, order: str) -> dict[int, int]:
    entries = album.entries.filter(pk__lte=move["newest"]).order_by(*SORTED_BY[order])
    return dict(entries.values_list("pk", "position"))


def _reordered(shown: list[int], move: Move) -> list[int]:
    moving, beside = set(move["entries"]), move["beside"]
    gap = shown.index(beside) + move["is_after"] if beside in shown else len(shown)
    places = {pk: (gap, 0) if pk in moving else (at, 1) for at, pk in enumerate(shown)}
    return sorted(shown, key=places.__getitem__)
