from argparse import ArgumentParser

from django.core.management import call_command
from django.db.models import Q

from photoapp.base.errors import Refusal
from photoapp.jobs.foreground import Bar
from photoapp.library.models import File, Folder
from photoapp.maintenance import checkup
from photoapp.management.base import LibraryCommand
from photoapp.web.tags import counted


class Command(LibraryCommand):
    help = "Find missing, changed and damaged files, and rebuild everything derived."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--quick", action="store_true", help="do not read every file's bytes")

    def handle(self, *, quick: bool, **_: object) -> None:
        checkup.check_database()
        for file in checkup.changed_files():
            self.stdout.write(f"Changed, and read again: {file}")
        checkup.rebuild_records()
        problems = []
        try:
            if Folder.objects.exists():
                call_command("scan", stdout=self.stdout, stderr=self.stderr)
        except Refusal as refusal:
            problems.append(str(refusal))
        bar = Bar()
        checkup.discard_ruined_renditions()
        if made := checkup.rebuild_thumbnails(bar):
            self.stdout.write(f"Made {counted(made, 'thumbnail')} again.")
        decayed = [] if quick else list(checkup.decayed_files(bar))
        bar.close()

        # A file that moved is missing from its old place, and nothing is lost.
        lost = File.objects.filter(status=File.Status.MISSING, photo__missing=True)
        ruined = File.objects.filter(
            Q(status=File.Status.UNREADABLE, photo__isnull=False)
            | Q(status=File.Status.OK, photo__damaged=True)
        )
        unreached = Folder.objects.exclude(problem="")
        problems += [f"Out of reach: {folder}: {folder.problem}" for folder in unreached]
        problems += [f"Missing: {file}" for file in lost]
        problems += [f"Damaged: {file}: {file.reason}" for file in ruined]
        problems += [f"Damaged: {file}: {reason}" for file, reason in decayed]
        self.stdout.write("\n".join(problems) or "All is well.")
        if problems:
            raise Refusal(f"Found {counted(len(problems), 'problem')} that only you can mend.")
