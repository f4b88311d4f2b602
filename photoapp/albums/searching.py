"""The family's search: all that `search` understands, and favourites and album titles too."""

from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from photoapp.accounts.models import Member
from photoapp.albums.models import Album, Entry, Favourite
from photoapp.search.parsing import Search, parse
from photoapp.search.terms import Term, Vocabulary, among
from photoapp.search.words import phrase_key


def understand(text: str, member: Member | None, *, stored: bool = False) -> Search:
    return parse(text, AlbumVocabulary(member, stored=stored))


def search_of(album: Album) -> Search:
    """What fills a smart album. One that the family sees must not draw on its owner's own."""
    vocabulary = AlbumVocabulary(album.creator, stored=True)
    vocabulary.knows_own_albums = album.private
    return parse(album.search, vocabulary)


def favourites_of(member: Member | None) -> Q:
    return among(Favourite.objects.filter(member=member).values("photo"))


class AlbumVocabulary(Vocabulary):
    knows_own_albums = True

    def kind(self, word: str) -> Term | None:
        if word in ("favourite", "favourites", "favorite", "favorites"):
            return Term("heart", "Favourites", word, word, lambda: favourites_of(self.member))
        return super().kind(word)

    def found_by(self, word: str) -> QuerySet[Any, Any]:
        albums = [pk for pk, key in self._title_keys.items() if f" {word}" in key]
        entries = Entry.objects.filter(album__in=albums, removed=False).values("photo")
        photo_ids = super().found_by(word)
        return photo_ids.union(entries, all=True) if albums else photo_ids

    @cached_property
    def _title_keys(self) -> dict[int, str]:
        known = Q(private=False)
        if self.member and self.knows_own_albums:
            known |= Q(creator=self.member)
        titles = Album.objects.filter(known, deleted=False, search="").values_list("pk", "title")
        return {pk: phrase_key(title) for pk, title in titles}
