from argparse import ArgumentParser

from photoapp.jobs.foreground import run_job
from photoapp.jobs.models import Job
from photoapp.management.base import LibraryCommand, add_method_arguments, describe_library
from photoapp.people.grouping.runs import request_run
from photoapp.people.models import Reclustering
from photoapp.web.tags import counted


class Command(LibraryCommand):
    help = "Group all the faces afresh, keeping every name and answer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_method_arguments(parser)

    def handle(self, *, method: str, people: int | None, **_: object) -> None:
        # One runs at a time, and an earlier one may have been cut short with nobody to resume it.
        for job in Job.objects.unfinished().filter(pk__in=Reclustering.objects.values("job")):
            run_job(job)
        run = request_run(method=method, people=people)
        run_job(Job.objects.get(pk=run.job_id or 0))
        run.refresh_from_db()
        self.stdout.write(f"Moved {counted(run.move_count, 'face')}. {describe_library()}")
