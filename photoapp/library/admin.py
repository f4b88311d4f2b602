from django.contrib import admin

from photoapp.library.models import File, Folder, Photo
from photoapp.records import Records

admin.site.register(
    Folder, Records, list_display=["__str__", "scanned", "problem"], exclude=["path"]
)
admin.site.register(
    File,
    Records,
    list_display=["__str__", "status", "reason"],
    list_filter=["status"],
    exclude=["directory", "name"],
)
admin.site.register(
    Photo, Records, list_display=["name", "taken", "taken_source", "missing"], exclude=["sketch"]
)
