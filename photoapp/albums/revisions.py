"""Changes to an album, each kept with what it overwrote.

Undoing one leaves the album as if it had never been made, whatever was done after it.
"""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from photoapp.accounts.models import Member
from photoapp.albums import arranging
from photoapp.albums.models import Album, Revision
from photoapp.base.errors import Refusal
from photoapp.library.models import Photo

KEPT = 50
"""For each album."""
FIELDS = ["title", "description", "order", "search", "private", "cover_id"]


@transaction.atomic
def revise(album: Album, member: Member, **values: Any) -> Revision:
    now = _hold(album)
    return _record(album, member, now, {name: v for name, v in values.items() if v != now[name]})


@transaction.atomic
def arrange(
    album: Album, member: Member, photo_ids: list[int], *, before: int | None, after: int | None
) -> Revision:
    """Move photos to one side of another, or else to the end."""
    now = _hold(album)
    move = arranging.plan(album, photo_ids, after or before, is_after=bool(after))
    if not arranging.changes_anything(album, move):
        raise Refusal("That was already so.")
    places = arranging.make(album, move, album.order)
    return _record(album, member, now, {"order": Album.Order.ARRANGED}, move=move, places=places)


@transaction.atomic
def undo(album: Album, member: Member, revision_id: int) -> None:
    now = _hold(album)
    revision = album.revisions.filter(pk=revision_id, member=member).first()
    if not revision:
        raise Refusal("That can no longer be undone.")
    later = list(album.revisions.filter(pk__gt=revision_id).order_by("pk"))
    for name, value in revision.before.items():
        # A field that was written again stays so, and that revision inherits the way back.
        heir = next((one.before for one in later if name in one.before), now)
        if heir[name] == revision.after[name]:
            heir[name] = value
    if revision.move:
        _leave_out(album, revision, [one for one in later if one.move])
    if not Photo.objects.filter(pk=now["cover_id"]).exists():
        now["cover_id"] = None
    _write(album, {name: now[name] for name in revision.before})
    Revision.objects.bulk_update(later, ["before", "places"])
    revision.delete()


def _leave_out(album: Album, revision: Revision, later: list[Revision]) -> None:
    """Wind all the moves back, and make the later ones again."""
    for one in reversed([revision, *later]):
        arranging.put(one.places)
    for one in later:
        one.places = arranging.make(album, one.move, one.before["order"])


def _hold(album: Album) -> dict[str, Any]:
    """Read the album afresh and lock it. Returns its fields, as a revision stores them."""
    album.refresh_from_db(from_queryset=Album.objects.select_for_update())
    return {name: getattr(album, name) for name in FIELDS} | {"changed": album.changed.isoformat()}


def _record(
    album: Album, member: Member, now: Mapping[str, Any], after: Mapping[str, Any], **moved: Any
) -> Revision:
    _write(album, after)
    outdated = album.revisions.order_by("-pk").values_list("pk", flat=True)[KEPT - 1 :]
    album.revisions.filter(pk__in=list(outdated)).delete()
    before = {name: now[name] for name in after}
    return album.revisions.create(member=member, before=before, after=after, **moved)


def _write(album: Album, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        setattr(album, name, value)
    album.save(update_fields=list(values))
