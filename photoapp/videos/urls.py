from django.urls import path

from photoapp.videos import views

urlpatterns = [
    path("photos/<int:photo_id>/video", views.video, name="video"),
    path("photos/<int:photo_id>/stereo/", views.stereo, name="stereo"),
    path("faces/<int:face_id>/glimpses/<int:number>.jpg", views.glimpse, name="glimpse"),
    path("faces/<int:face_id>/frame.jpg", views.best_frame, name="best-frame"),
]
