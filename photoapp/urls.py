from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Kindred's records"

urlpatterns = [
    path("", include("photoapp.accounts.urls")),
    path("", include("photoapp.library.urls")),
    path("", include("photoapp.people.urls")),
    path("", include("photoapp.videos.urls")),
    path("", include("photoapp.browse.urls")),
    path("", include("photoapp.sharing.urls")),
    path("", include("photoapp.uploads.urls")),
    path("", include("photoapp.ingest.urls")),
    path("", include("photoapp.jobs.urls")),
    path("", include("photoapp.maintenance.urls")),
    path("admin/records/", admin.site.urls),
]
