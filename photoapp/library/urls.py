from django.urls import path

from photoapp.library import images

urlpatterns = [
    path("photos/<int:photo_id>/thumbnail.jpg", images.thumbnail, name="thumbnail"),
    path("photos/<int:photo_id>/preview.jpg", images.preview, name="preview"),
]
