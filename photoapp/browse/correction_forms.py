from django import forms

from photoapp.accounts.models import Member
from photoapp.base.batches import batched
from photoapp.formats.text import MAX_CAPTION, paragraph
from photoapp.library.access import visible_photos
from photoapp.library.models import Photo


class DateForm(forms.Form):
    day = forms.DateField(
        input_formats=["%Y-%m-%d"],
        error_messages=dict.fromkeys(("required", "invalid"), "Give a date, such as 1984-07-21."),
    )
    clock = forms.TimeField(
        required=False, error_messages={"invalid": "Give a time such as 14:30."}
    )
    shift = forms.BooleanField(required=False)


class CaptionForm(forms.Form):
    caption = forms.CharField(required=False, max_length=MAX_CAPTION)

    def clean_caption(self) -> str:
        return paragraph(self.cleaned_data["caption"])


class TurnForm(forms.Form):
    quarters = forms.IntegerField(min_value=1, max_value=3)


def chosen_photos(member: Member, ids: list[str]) -> list[Photo]:
    """Those of the photos that the member may see."""
    numbers = {int(pk) for pk in ids if pk.isdecimal() and len(pk) < 19}
    photos = visible_photos(member)
    return [photo for batch in batched(numbers) for photo in photos.filter(pk__in=batch)]
