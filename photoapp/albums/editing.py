"""Making an album, and changing what it says of itself."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.albums.forms import AlbumForm
from photoapp.albums.models import Album, Revision
from photoapp.albums.revisions import revise
from photoapp.albums.searching import understand
from photoapp.base.errors import Refusal
from photoapp.web.forms import cleaned


def create(member: Member, sent: Mapping[str, str]) -> Album:
    """`sent` holds the fields of `AlbumForm` and, for a smart album, a `search`."""
    search = _stored(sent["search"], member) if "search" in sent else ""
    draft = Album(creator=member, search=search)
    values = {"private": True} | _chosen(draft, member, sent)
    return Album.objects.create(creator=member, search=search, **values)


def edit(album: Album, member: Member, sent: Mapping[str, str]) -> Revision:
    values, typed = _chosen(album, member, sent), sent.get("search", "")
    # Read afresh, a search that was left as it was could come to mean someone else.
    if album.search and typed != understand(album.search, member, stored=True).typed:
        values["search"] = _stored(typed, member)
    return revise(album, member, **values, changed=timezone.now().isoformat())


def _chosen(album: Album, member: Member, sent: Mapping[str, str]) -> dict[str, Any]:
    values = cleaned(AlbumForm(sent, instance=album))
    if audience := values.pop("audience"):
        if album.creator != member:
            raise Refusal("Only an album’s owner chooses who sees it.")
        values["private"] = audience != "family"
    return values


def _stored(typed: str, member: Member) -> str:
    if stored := understand(typed, member).stored:
        return stored
    raise Refusal("A smart album needs something to search for.")
