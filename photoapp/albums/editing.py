"""Making an album, and changing what it says of itself."""

from collections.abc import Mapping

from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.albums.forms import AlbumForm
from photoapp.albums.models import Album
from photoapp.albums.searching import understand
from photoapp.base.errors import Refusal
from photoapp.web.forms import cleaned


def create(member: Member, sent: Mapping[str, str]) -> Album:
    """`sent` holds the fields of `AlbumForm` and, for a smart album, a `search`."""
    search = _stored(sent["search"], member) if "search" in sent else ""
    return edit(Album(creator=member, search=search), member, sent)


def edit(album: Album, member: Member, sent: Mapping[str, str]) -> Album:
    cleaned(AlbumForm(sent, instance=album))
    typed = sent.get("search", "")
    # Read afresh, a search that was left as it was could come to mean someone else.
    if album.pk and album.search and typed != understand(album.search, member, stored=True).typed:
        album.search = _stored(typed, member)
    album.changed = timezone.now()
    album.save()
    return album


def _stored(typed: str, member: Member) -> str:
    if stored := understand(typed, member).stored:
        return stored
    raise Refusal("A smart album needs something to search for.")
