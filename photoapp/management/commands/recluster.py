from argparse import ArgumentParser

from photoapp.base.errors import Refusal
from photoapp.jobs.foreground import run_job
from photoapp.jobs.models import Job
from photoapp.management.base import LibraryCommand, add_method_arguments, describe_library
from photoapp.people.grouping import runs
from photoapp.people.grouping.trial import verdict
from photoapp.people.models import Reclustering
from photoapp.web.tags import counted


class Command(LibraryCommand):
    help = "Group all the faces afresh, keeping every name and answer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_method_arguments(parser)
        parser.add_argument(
            "--apply",
            action="store_true",
            help="apply the result that is waiting, in place of a new run",
        )

    def handle(self, *, method: str, people: int | None, apply: bool, **_: object) -> None:
        if apply and (method != "auto" or people):
            raise Refusal("--apply starts no run, so it takes neither --method nor --people.")
        run = _apply_waiting() if apply else _recluster(method, people)
        if run.state == Reclustering.State.PREVIEW:
            self.stdout.write(
                f"Nothing was changed: the result is worse than the present groups.\n"
                f"{verdict(run)}\n"
                f"It would move {counted(run.move_count, 'face')}. See them under Face grouping, "
                f"at {run.get_absolute_url()}, or apply it with `recluster --apply`."
            )
        else:
            self.stdout.write(f"Moved {counted(run.move_count, 'face')}. {describe_library()}")
            self.stdout.write(verdict(run))


def _recluster(method: str, people: int | None) -> Reclustering:
    # One runs at a time, and an earlier one may have been cut short with nobody to resume it.
    for job in Job.objects.unfinished().filter(pk__in=Reclustering.objects.values("job")):
        run_job(job)
    run = runs.request_run(method=method, people=people)
    run_job(Job.objects.get(pk=run.job_id or 0))
    run.refresh_from_db()
    return run


def _apply_waiting() -> Reclustering:
    if not (run := runs.waiting()):
        raise Refusal("No reclustering is waiting to be applied.")
    runs.apply(run)
    return run
