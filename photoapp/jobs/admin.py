from django.contrib import admin

from photoapp.jobs.models import Job
from photoapp.records import Records

admin.site.register(
    Job,
    Records,
    list_display=["id", "kind", "state", "stage", "created", "finished", "error"],
    list_filter=["kind", "state"],
)
