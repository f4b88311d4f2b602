from argparse import ArgumentParser
from importlib import import_module

from photoapp.base.errors import Refusal
from photoapp.ingest.planning import plan, resume
from photoapp.jobs import tasks
from photoapp.jobs.claims import FAULT_NOTICE, faults
from photoapp.jobs.foreground import run_job, run_stage
from photoapp.jobs.queue import enqueue
from photoapp.jobs.schedule import Stage, stages
from photoapp.library.folders import (
    HOW_TO_EXPORT,
    SCAN_JOB,
    add_folder,
    apple_libraries_in,
    checked,
)
from photoapp.library.models import File, Folder, Photo
from photoapp.management.base import LibraryCommand, describe_library
from photoapp.people.face_models import follow_setting
from photoapp.people.grouping.runs import GROUP_JOB
from photoapp.places.atlas import atlas


class Command(LibraryCommand):
    help = "Index folders, find the faces and group them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folders", nargs="*", metavar="FOLDER", help="default: the known ones")

    def handle(self, *, folders: list[str], **_: object) -> None:
        roots = [checked(folder) for folder in folders]
        if not roots and not Folder.objects.exists():
            raise Refusal("The library has no folders yet. Name one: scan ~/Pictures")
        if download := follow_setting():
            run_job(download)
        resume()
        ids = [add_folder(root).pk for root in roots]
        scanned = Folder.objects.filter(pk__in=ids) if ids else Folder.objects.all()
        for folder in scanned.all():
            run_job(enqueue(SCAN_JOB, folder_id=folder.pk))
        while stage := _next_stage():
            run_stage(stage, meanwhile=_load_for_later)
        run_job(enqueue(GROUP_JOB))

        for folder in scanned.exclude(problem=""):
            self.stderr.write(f"Skipped {folder}: {folder.problem}")
        if bundles := {bundle for folder in scanned.all() for bundle in apple_libraries_in(folder)}:
            self.stdout.write(f"Passed over {', '.join(sorted(bundles))}. {HOW_TO_EXPORT}")
        for file in File.objects.filter(folder__in=scanned, reason__gt=""):
            what = "all of " if file.status == File.Status.OK else ""
            self.stderr.write(f"Could not read {what}{file}: {file.reason}")
        self.stdout.write(describe_library())
        if faults():
            raise Refusal(FAULT_NOTICE)


def _next_stage() -> Stage | None:
    while plan():
        pass
    awaited = (stage for stage in stages().values() if stage.in_scan)
    return next((stage for stage in awaited if tasks.track(stage)), None)


def _load_for_later() -> None:
    """The last steps use one core, so their libraries and tables load while all cores work."""
    import_module("clustering.methods.auto")
    if Photo.objects.filter(changed=True).exclude(lat=None).exists():
        atlas()
