from dataclasses import fields
from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from photoapp.accounts.models import Member
from photoapp.base.text import tidy
from photoapp.formats.geometry import Box
from photoapp.library.access import visible_photos
from photoapp.library.models import Photo
from photoapp.people.access import visible_faces, visible_people
from photoapp.people.answers import ACTIONS, Answer
from photoapp.people.models import Face, Person, Reclustering
from photoapp.people.names import person_meant

SMALLEST_BOX = 0.002
GONE = {"invalid_choice": "Some of that is no longer in the library, so nothing was changed."}

# The choices depend on who answers, so each form sets its own.
_faces = partial(forms.ModelMultipleChoiceField[Face], None, required=False, error_messages=GONE)
_person = partial(forms.ModelChoiceField[Person], None, required=False, error_messages=GONE)


class AnswerForm(forms.Form):
    action = forms.ChoiceField(choices=[(action, action) for action in ACTIONS])
    faces = _faces()
    odd = _faces()
    picking = forms.BooleanField(required=False, help_text="All but the picked faces are odd.")
    picked = _faces()
    portraits = _faces()
    person = _person()
    other = _person()
    name = forms.CharField(max_length=200, required=False)
    new = forms.BooleanField(required=False, help_text="Someone new, even if the name is taken.")
    born = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
    shown_name = forms.CharField(required=False)
    shown_born = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
    unnamed = forms.BooleanField(required=False)
    alone = forms.BooleanField(required=False)
    twice = forms.BooleanField(required=False)
    photo = forms.ModelChoiceField(Photo.objects.none(), required=False, help_text="Add a face.")
    box = forms.CharField(required=False)

    def __init__(self, data: QueryDict, member: Member) -> None:
        super().__init__(data)
        self.member = member
        people = visible_people(member).select_related("merged_into")
        choices: dict[str, Any] = {
            **dict.fromkeys(("faces", "odd", "picked", "portraits"), visible_faces(member)),
            **dict.fromkeys(("person", "other"), people),
            "photo": visible_photos(member),
        }
        for field, queryset in choices.items():
            self.fields[field].queryset = queryset  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])

    def clean_born(self) -> date | None:
        born = self.cleaned_data["born"]
        if born and not date(1800, 1, 1) <= born <= date.today():
            raise forms.ValidationError("A birth date lies between 1800 and today.")
        return born

    def clean_box(self) -> Box | None:
        if not self.cleaned_data["box"]:
            return None
        try:
            x, y, w, h = map(float, self.cleaned_data["box"].split(","))
        except ValueError:
            raise forms.ValidationError("Draw a box around the face.") from None
        if not (0 <= x <= 1 - SMALLEST_BOX and 0 <= y <= 1 - SMALLEST_BOX):
            raise forms.ValidationError("Draw the box inside the photo.")
        if not (w >= SMALLEST_BOX and h >= SMALLEST_BOX):
            raise forms.ValidationError("Draw a larger box.")
        return Box(x, y, min(w, 1 - x), min(h, 1 - y))

    def clean(self) -> None:
        """A field that was left as the page showed it keeps what a relative has put there since."""
        data = self.cleaned_data
        if self.errors or data["action"] != "describe" or not data["person"]:
            return
        for field in ("name", "born"):
            if data[field] == data[f"shown_{field}"]:
                data[field] = getattr(data["person"].current, field)

    def answer(self) -> Answer:
        data = self.cleaned_data
        given = {field.name: data[field.name] for field in fields(Answer)}
        given["faces"], given["portraits"] = list(data["faces"]), list(data["portraits"])
        marked = data["picked" if data["picking"] else "odd"]
        given["odd"] = [face for face in data["faces"] if (face in marked) != data["picking"]]
        if not (data["other"] or data["new"]):
            given["other"] = person_meant(self.member, data["name"], data["action"], data["person"])
        return Answer(**given)


class ReclusteringForm(forms.ModelForm[Reclustering]):
    person = forms.ModelChoiceField(
        Person.objects.filter(size__gt=0), required=False, label="Faces of"
    )
    people = forms.IntegerField(
        min_value=1, max_value=10**6, required=False, label="Number of people (optional)"
    )

    class Meta:
        model = Reclustering
        fields = ["person", "method", "people", "preview"]

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        # Any group can be reclustered from its own page, but only names make sense in a list.
        named = Person.objects.named().filter(size__gt=0).order_by("name_key")
        choices = [("", "The whole library"), *named.values_list("pk", "name")]
        self.fields["person"].widget.choices = choices
