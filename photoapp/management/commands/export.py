import json

from photoapp.maintenance.export import records
from photoapp.management.base import LibraryCommand


class Command(LibraryCommand):
    help = "Print the library as JSON Lines, one line for each file."

    def handle(self, **_: object) -> None:
        for record in records():
            self.stdout.write(json.dumps(record))
