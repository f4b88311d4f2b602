from django import forms

from photoapp.base.errors import Refusal
from photoapp.library.folders import checked


class FolderForm(forms.Form):
    path = forms.CharField(
        label="Add a folder on the computer that runs Kindred",
        widget=forms.TextInput(attrs={"placeholder": "/mnt/photos", "autocapitalize": "off"}),
    )

    def clean_path(self) -> object:
        try:
            # File managers put quotes around a path that they copy.
            return checked(self.cleaned_data["path"].strip("\"'"))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
