from photoapp.accounts.admin import show_records
from photoapp.library.access import trashed_photos, visible_files, visible_folders, visible_photos
from photoapp.library.models import File, Folder, Photo

show_records(
    Folder, visible_folders, list_display=["__str__", "scanned", "problem"], exclude=["path"]
)
show_records(
    File,
    # A file that was found again has a new row, and may have turned private since.
    lambda member: visible_files(member).exclude(status=File.Status.MISSING, digest=""),
    list_display=["__str__", "status", "reason"],
    list_filter=["status"],
    exclude=["directory", "name", "facts", "stack"],
)
show_records(
    Photo,
    lambda member: visible_photos(member) | trashed_photos(member),
    list_display=["name", "taken", "taken_source", "trashed"],
    exclude=["sketch", "top", "legacy"],
)
