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
    return edit(Album(creator=member, private=True, search=search), member, sent)


def edit(album: Album, member: Member, sent: Mapping[str, str]) -> Album:
    audience = cleaned(AlbumForm(sent, instance=album))["audience"]
    written = [*AlbumForm.Meta.fields, "search", "changed"]
    if audience:
        if album.creator != member:
            raise Refusal("Only an album’s owner chooses who sees it.")
        album.private = audience != "family"
        written.append("private")
    typed = sent.get("search", "")
    # Read afresh, a search that was left as it was could come to mean someone else.
    if album.pk and album.search and typed != understand(album.search, member, stored=True).typed:
        album.search = _stored(typed, member)
    album.changed = timezone.now()
    # Not every field, lest a relative's edit show again what its owner has just taken back.
    album.save(update_fields=written if album.pk else None)
    return album


def _stored(typed: str, member: Member) -> str:
    if stored := understand(typed, member).stored:
        return stored
    raise Refusal("A smart album needs something to search for.")
