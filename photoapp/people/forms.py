from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict

from photoapp.accounts.models import Member
from photoapp.base.text import fold, tidy
from photoapp.formats.geometry import Box
from photoapp.library.access import visible_photos
from photoapp.library.models import Photo
from photoapp.people import drawing
from photoapp.people.access import visible_faces, visible_people
from photoapp.people.answers import ACTIONS, Answer
from photoapp.people.models import Face, Person, Reclustering

SMALLEST_BOX = 0.002
GONE = "Some of that is no longer in the library, so nothing was changed."


class Namesakes(Exception):
    """A typed name leaves it open who is meant."""

    def __init__(self, people: list[Person]) -> None:
        self.people = people


def _faces() -> forms.ModelMultipleChoiceField[Face]:
    errors = {"invalid_choice": GONE}
    return forms.ModelMultipleChoiceField(
        Face.objects.none(), required=False, error_messages=errors
    )


def _person() -> forms.ModelChoiceField[Person]:
    return forms.ModelChoiceField(
        Person.objects.none(), required=False, error_messages={"invalid_choice": GONE}
    )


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
    photo = forms.ModelChoiceField(Photo.objects.none(), required=False, help_text="Add a face.")
    box = forms.CharField(required=False)

    def __init__(self, data: QueryDict, member: Member) -> None:
        super().__init__(data)
        self.people = visible_people(member).select_related("merged_into")
        choices: dict[str, Any] = {
            **dict.fromkeys(("faces", "odd", "picked", "portraits"), visible_faces(member)),
            **dict.fromkeys(("person", "other"), self.people),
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
        """Call this inside the decision, because it may add the face that the answer is about."""
        data = self.cleaned_data
        faces = list(data["faces"])
        if photo := data["photo"]:
            box = data["box"]
            faces = [drawing.face_at(photo, box) if box else drawing.unseen_face(photo)]
        marked = data["picked" if data["picking"] else "odd"]
        return Answer(
            faces=faces,
            odd=[face for face in faces if (face in marked) != data["picking"]],
            person=data["person"],
            portraits=list(data["portraits"]),
            other=data["other"] or self._person_by_name(),
            name=data["name"],
            born=data["born"],
            unnamed=data["unnamed"],
        )

    def _person_by_name(self) -> Person | None:
        data = self.cleaned_data
        action, person, key = data["action"], data["person"], fold(data["name"])
        renaming = action == "describe" and person and person.current.name_key != key
        if data["new"] or not (renaming or action in ("name", "move", "merge")):
            return None
        people = self.people.named().filter(name_key=key)
        if action == "merge" and person:
            people = people.exclude(pk=person.pk)
        if len(people) > 1 or (renaming and people):
            raise Namesakes(list(people))
        return people.first()


class ReclusteringForm(forms.ModelForm[Reclustering]):
    person = forms.ModelChoiceField(
        Person.objects.filter(size__gt=0),
        required=False,
        label="Faces of",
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
