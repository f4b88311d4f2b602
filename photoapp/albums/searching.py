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


def favourites_of(member: Member | None) -> Q:
    return among(Favourite.objects.filter(member=member).values("photo"))


class AlbumVocabulary(Vocabulary):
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
        titles = Album.objects.filter(deleted=False, search="").values_list("pk", "title")
        return {pk: phrase_key(title) for pk, title in titles}
