from django.urls import include, path

from photoapp.sharing.views import managing, releasing, visiting

behind_a_link = [
    path("", visiting.gallery, name="shared"),
    path("unlock/", visiting.unlock, name="unlock"),
    path("all.zip", visiting.originals, name="shared_originals"),
    path("<int:photo_id>/", visiting.photo, name="shared_photo"),
    path("<int:photo_id>/thumbnail.jpg", visiting.image, {"large": False}, name="shared_thumbnail"),
    path("<int:photo_id>/preview.jpg", visiting.image, {"large": True}, name="shared_preview"),
    path("<int:photo_id>/video", visiting.video, name="shared_video"),
    path("<int:photo_id>/original", visiting.original, name="shared_original"),
]

urlpatterns = [
    path("s/<slug:token>/", include(behind_a_link)),
    path("albums/<int:album_id>/share/", managing.share, name="share_album"),
    path("people/<int:person_id>/share/", managing.share, name="share_person"),
    path("albums/<int:album_id>/share/waiting/", releasing.waiting_photos, name="album_waiting"),
    path("people/<int:person_id>/share/waiting/", releasing.waiting_photos, name="person_waiting"),
    path("links/", managing.links, name="share_links"),
    path("links/release/", releasing.release, name="release_photos"),
    path("links/<int:link_id>/revoke/", managing.revoke, name="revoke_link"),
    path("links/<int:link_id>/restore/", managing.restore, name="restore_link"),
]
