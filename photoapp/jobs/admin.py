from photoapp.accounts.admin import show_records
from photoapp.jobs.models import Job

show_records(
    Job,
    lambda _: Job.objects.all(),
    list_display=["id", "kind", "state", "stage", "created", "finished", "error"],
    list_filter=["kind", "state"],
    # These can name and count what lies in a private folder.
    exclude=["options", "done", "total"],
)
