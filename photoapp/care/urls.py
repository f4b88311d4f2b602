from django.urls import path

from photoapp.care import views

urlpatterns = [path("admin/backups/", views.backups, name="backups")]
