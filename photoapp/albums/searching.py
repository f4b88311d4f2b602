"""The family's search: all that `search` understands, and favourites and album titles too."""

from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from photoapp.accounts.models import Member
from photoapp.albums.models import Album, Entry, Favourite
from photoapp.search.finding import Findings, findings_of
from photoapp.search.parsing import Search, as_seen, parse
from photoapp.search.terms import Term, Vocabulary, among
from photoapp.search.words import runs_in


def find(text: str, member: Member | None) -> Findings:
    """What the search page shows. With no member, it is of the family's photos alone."""
    vocabulary = AlbumVocabulary(member)
    return findings_of(parse(text, vocabulary), vocabulary)


def understand(text: str, member: Member | None, *, stored: bool = False) -> Search:
    """Every word counts, for a search that is saved must not find more than it says."""
    vocabulary = AlbumVocabulary(member, stored=stored)
    search = parse(text, vocabulary)
    return as_seen(search, vocabulary) if stored else search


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

    def holders(self, beginning: str) -> list[QuerySet[Any]]:
        albums = {pk for pk, run in self._title_runs if run.startswith(beginning)}
        entries = [Entry.objects.filter(album__in=albums, removed=False)] if albums else []
        return super().holders(beginning) + entries

    @cached_property
    def _title_runs(self) -> list[tuple[int, str]]:
        known = Q(private=False)
        if self.member and self.knows_own_albums:
            known |= Q(creator=self.member)
        titles = Album.objects.filter(known, deleted=False, search="").values_list("pk", "title")
        return [(pk, run) for pk, title in titles for run in runs_in(title)]
