"""Leads from the records of photos and people to their pages."""

from django.contrib import admin
from django.urls import reverse

from photoapp.library.models import Photo
from photoapp.people.models import Person

admin.site.get_model_admin(Photo).view_on_site = lambda photo: reverse("photo", args=[photo.pk])
admin.site.get_model_admin(Person).view_on_site = lambda who: reverse("person", args=[who.pk])
