from django.urls import path, re_path

from photoapp.jobs import health, views

urlpatterns = [
    path("activity/", views.activity, name="activity"),
    re_path(r"^health/?$", health.health, name="health"),
]
