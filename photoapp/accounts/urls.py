from django.contrib.auth.views import LogoutView
from django.urls import path

from photoapp.accounts import views

urlpatterns = [
    path("login/", views.log_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("setup/<token>/", views.set_up, name="setup"),
]
