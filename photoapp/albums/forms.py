from typing import Any

from django import forms

from photoapp.accounts.models import Member
from photoapp.albums.contents import visible_albums
from photoapp.albums.models import TITLE_LENGTH, Album
from photoapp.base.text import tidy
from photoapp.web.forms import selected_photos

ALBUM_GONE = "That album is no longer there."
UNTITLED = "Give the album a name."
AUDIENCES = [("me", "Only for me"), ("family", "Show to the family")]


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int]:
        return selected_photos(value or [])


class SelectionForm(forms.Form):
    photos = IdsField(error_messages={"required": "Select some photos first."})
    album = forms.ModelChoiceField[Album](
        None, required=False, error_messages={"invalid_choice": ALBUM_GONE}
    )
    title = forms.CharField(required=False, max_length=TITLE_LENGTH)
    audience = forms.ChoiceField(choices=AUDIENCES, required=False)
    before = forms.IntegerField(required=False)
    after = forms.IntegerField(required=False)

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data)
        self.fields["album"].queryset = visible_albums(member)  # type: ignore[attr-defined]

    def clean_title(self) -> str:
        return tidy(self.cleaned_data["title"])


class AlbumForm(forms.ModelForm[Album]):
    audience = forms.ChoiceField(choices=AUDIENCES, required=False)

    class Meta:
        model = Album
        fields = ["title", "description", "order"]
        error_messages = {"title": {"required": UNTITLED}}

    def __init__(self, data: Any, instance: Album) -> None:
        super().__init__(data, instance=instance)
        self.fields["order"].choices = instance.orders  # type: ignore[attr-defined]

    def clean_title(self) -> str:
        return tidy(self.cleaned_data["title"])
