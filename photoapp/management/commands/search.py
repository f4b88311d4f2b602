import json
import sys
from argparse import ArgumentParser
from typing import Any

from photoapp.albums.searching import find
from photoapp.base.errors import Refusal
from photoapp.library.originals import paths_of
from photoapp.library.paging import NEWEST_FIRST
from photoapp.library.ranking import Ranking
from photoapp.management.base import LibraryCommand, whole_number
from photoapp.people.ages import birth_of


class Command(LibraryCommand):
    help = "Print what the search page finds among the family's photos, one JSON line a query."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queries", nargs="+", metavar="QUERY")
        parser.add_argument(
            "--limit", type=whole_number(least=1), metavar="N", help="the most paths for a query"
        )

    def handle(self, queries: list[str], limit: int | None, **_: Any) -> None:
        for query in queries:
            paths = self._search(query, limit or sys.maxsize)
            self.stdout.write(json.dumps({"query": query, "paths": paths}))

    def _search(self, query: str, limit: int) -> list[str]:
        """What the page would say beside the photos goes to standard error."""
        try:
            found = find(query, member=None)
        except Refusal as refusal:
            self.stderr.write(f"{query}: {refusal}")
            return []
        if found.dropped:
            self.stderr.write(f"{query}: nothing matches {found.dropped}, so that was left out.")
        for person in found.used.aged_people:
            if not birth_of(person):
                self.stderr.write(f"{query}: {person} has no birth date, and so no age.")
        best = Ranking(found.ranks, NEWEST_FIRST).first(limit)
        return [str(path) for path in paths_of(placed.photo for placed in best)]
