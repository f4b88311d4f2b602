from datetime import date

from django import forms
from django.contrib.auth.hashers import make_password
from django.utils import timezone

from photoapp.sharing.models import ShareLink


class LinkForm(forms.ModelForm[ShareLink]):
    class Meta:
        model = ShareLink
        fields = ["title", "last_day", "password", "shows_names", "shows_places", "gives_originals"]
        labels = {
            "title": "Title that they see",
            "last_day": "Last day (optional)",
            "password": "Password (optional)",
            "shows_names": "Show names and captions",
            "shows_places": "Show where photos were taken",
            "gives_originals": "Offer the original files, with any location and names inside them",
        }
        help_texts = {"password": ""}
        widgets = {
            "last_day": forms.DateInput({"type": "date"}),
            # It is shown, because it is to be passed on, and so that no browser fills in a login's.
            "password": forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
        }

    def clean_last_day(self) -> date | None:
        day = self.cleaned_data["last_day"]
        if day and day < timezone.localdate():
            raise forms.ValidationError("That day has passed.")
        return day

    def clean_password(self) -> str:
        password = self.cleaned_data["password"]
        return password and make_password(password)


class UnlockForm(forms.Form):
    password = forms.CharField(max_length=128, widget=forms.PasswordInput({"autofocus": True}))
