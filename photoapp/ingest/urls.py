from django.urls import path

from photoapp.ingest import views

urlpatterns = [
    path("admin/folders/", views.folders, name="folders"),
    path("admin/folders/<int:folder_id>/scan/", views.scan, name="scan_folder"),
    path("admin/folders/<int:folder_id>/sidecars/", views.write_sidecars, name="write_sidecars"),
    path("admin/folders/<int:folder_id>/remove/", views.remove, name="remove_folder"),
    path("admin/folders/restore/<str:token>/", views.restore, name="restore_folder"),
    path("admin/files/retry/", views.retry, name="retry_files"),
    path("admin/files/<int:file_id>/retry/", views.retry, name="retry_file"),
]
