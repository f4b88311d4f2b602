from django.urls import include, path

from photoapp.sharing.views import managing, visiting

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
    path("albums/<int:album_id>/share/", managing.share_album, name="share_album"),
    path("people/<int:person_id>/share/", managing.share_person, name="share_person"),
    path("links/", managing.links, name="share_links"),
    path("links/<int:link_id>/revoke/", managing.revoke, {"revoked": True}, name="revoke_link"),
    path("links/<int:link_id>/restore/", managing.revoke, {"revoked": False}, name="restore_link"),
]
