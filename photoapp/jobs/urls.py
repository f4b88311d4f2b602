from django.urls import path, re_path

from photoapp.jobs import views

urlpatterns = [
    path("activity/", views.activity, name="activity"),
    re_path(r"^health/?$", views.health, name="health"),
]
