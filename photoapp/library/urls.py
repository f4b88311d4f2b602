from django.urls import path

from photoapp.library.views import corrections, folders, images

urlpatterns = [
    path("photos/<int:photo_id>/thumbnail.jpg", images.thumbnail, name="thumbnail"),
    path("photos/<int:photo_id>/preview.jpg", images.preview, name="preview"),
    path("corrections/date/", corrections.date, name="correct_date"),
    path("corrections/caption/", corrections.caption, name="correct_caption"),
    path("corrections/rotate/", corrections.rotate, name="rotate"),
    path("corrections/<int:correction_id>/undo/", corrections.undo, name="undo_correction"),
    path("admin/folders/", folders.folders, name="folders"),
    path("admin/folders/<int:folder_id>/scan/", folders.scan, name="scan_folder"),
    path("admin/folders/<int:folder_id>/sidecars/", folders.write_sidecars, name="write_sidecars"),
    path("admin/folders/<int:folder_id>/remove/", folders.remove, name="remove_folder"),
    path("admin/folders/restore/<str:token>/", folders.restore, name="restore_folder"),
    path("admin/files/retry/", folders.retry, name="retry_files"),
    path("admin/files/<int:file_id>/retry/", folders.retry, name="retry_file"),
]
