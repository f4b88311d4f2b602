from django.urls import path

from photoapp.jobs import views

urlpatterns = [path("activity/", views.activity, name="activity")]
