from django.urls import path

from photoapp.library.views import folders, images

urlpatterns = [
    path("photos/<int:photo_id>/thumbnail.jpg", images.thumbnail, name="thumbnail"),
    path("photos/<int:photo_id>/preview.jpg", images.preview, name="preview"),
    path("admin/folders/", folders.folders, name="folders"),
]
