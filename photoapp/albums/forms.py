from typing import Any

from django import forms

from photoapp.accounts.models import Member
from photoapp.albums.contents import visible_albums
from photoapp.albums.models import TITLE_LENGTH, Album
from photoapp.albums.searching import understand
from photoapp.base.errors import Refusal
from photoapp.base.text import tidy

LARGEST_ID = 2**63 - 1


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise Refusal(next(iter(form.errors.values()))[0])
    return form.cleaned_data


def stored_search(typed: str, member: Member) -> str:
    if stored := understand(typed, member).stored:
        return stored
    raise Refusal("A smart album needs something to search for.")


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int]:
        one = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
        return [one.clean(item) for item in value or []]


class SelectionForm(forms.Form):
    photos = IdsField(error_messages={"required": "Select some photos first."})
    album = forms.ModelChoiceField[Album](
        None, required=False, error_messages={"invalid_choice": "That album has been deleted."}
    )
    title = forms.CharField(required=False, max_length=TITLE_LENGTH)
    before = forms.IntegerField(required=False)

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data)
        self.fields["album"].queryset = visible_albums(member)  # type: ignore[attr-defined]

    def clean_title(self) -> str:
        return tidy(self.cleaned_data["title"])


class AlbumForm(forms.ModelForm[Album]):
    class Meta:
        model = Album
        fields = ["title", "description", "order"]
        error_messages = {"title": {"required": "Give the album a name."}}

    def __init__(self, data: Any, instance: Album) -> None:
        super().__init__(data, instance=instance)
        self.fields["order"].choices = instance.orders  # type: ignore[attr-defined]

    def clean_title(self) -> str:
        return tidy(self.cleaned_data["title"])
