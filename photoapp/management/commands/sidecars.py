from argparse import ArgumentParser
from pathlib import Path

from django.core.management import call_command

from clustering.types import quiet
from photoapp.base.errors import Refusal
from photoapp.ingest.sidecars import write_sidecars
from photoapp.library.fields import printable
from photoapp.library.folders import checked
from photoapp.library.models import Folder
from photoapp.management.base import LibraryCommand
from photoapp.web.tags import counted


class Command(LibraryCommand):
    help = "Write the confirmed names to XMP sidecars beside the photos."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folders", nargs="*", metavar="FOLDER", help="default: the known ones")

    def handle(self, *, folders: list[str], **_: object) -> None:
        known = {Path(folder.path): folder for folder in Folder.objects.all()}
        roots = [checked(folder) for folder in folders]
        if strangers := [root for root in roots if root not in known]:
            raise Refusal(f"{printable(strangers[0])} is not one of the library's folders.")
        call_command("scan", *map(str, roots))
        failures = []
        for root in roots or known:
            try:
                written = write_sidecars(quiet, known[root].pk)
                self.stdout.write(f"Wrote {counted(written, 'sidecar')} in {known[root]}.")
            except Refusal as refusal:
                failures.append(str(refusal))
        if failures:
            raise Refusal(" ".join(failures))
