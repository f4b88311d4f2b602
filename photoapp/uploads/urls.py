from django.urls import path

from photoapp.uploads.views import private_folders, uploading

urlpatterns = [
    path("upload/piece/", uploading.piece, name="upload_piece"),
    path("upload/withhold/", uploading.withhold, name="withhold_uploads"),
    path("upload/hide/", uploading.change_privacy, {"private": True}, name="hide_uploads"),
    path("upload/show/", uploading.change_privacy, {"private": False}, name="show_uploads"),
    path("upload/undo/<token>/", uploading.undo_privacy, name="undo_privacy"),
    path("private/", private_folders.private_folders, name="private_folders"),
    path("private/<int:folder_id>/open/", private_folders.open_folder, name="open_folder"),
    path("private/show/", private_folders.show_strays, name="show_strays"),
    path("private/undo/<token>/", private_folders.take_back, name="take_folder_back"),
]
