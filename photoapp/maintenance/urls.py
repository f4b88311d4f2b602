from django.urls import path

from photoapp.maintenance import views

urlpatterns = [path("admin/backups/", views.backups, name="backups")]
