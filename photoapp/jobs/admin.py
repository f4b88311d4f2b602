from photoapp.jobs.models import Job
from photoapp.records import show_records

show_records(
    Job,
    lambda _: Job.objects.all(),
    list_display=["id", "kind", "state", "stage", "created", "finished", "error"],
    list_filter=["kind", "state"],
    # These can name and count what lies in a private folder.
    exclude=["options", "done", "total"],
)
