from django.urls import path

from photoapp.albums.views import timeline, viewer
from photoapp.people.views import people

urlpatterns = [
    path("", timeline.timeline, name="timeline"),
    path("timeline/<int:after>/", timeline.timeline, name="timeline"),
    path("photos/<int:photo_id>/", viewer.photo, name="photo"),
    path("people/<int:person_id>/", people.faces, name="person"),
]
