from django import forms

from photoapp.base.errors import Refusal
from photoapp.browse.dating import NewDate
from photoapp.formats.text import MAX_CAPTION

GIVE_A_DATE = "Give a date, such as 1984-07-21."


class CorrectionForm(forms.Form):
    """Only what differs from the `initial-` fields counts, so a new caption fixes no date.

    For a selection, the form starts empty and has none.
    """

    day = forms.DateField(
        required=False,
        show_hidden_initial=True,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": GIVE_A_DATE},
    )
    clock = forms.TimeField(
        required=False,
        show_hidden_initial=True,
        error_messages={"invalid": "Give a time such as 14:30."},
    )
    shift = forms.BooleanField(required=False)
    caption = forms.CharField(required=False, show_hidden_initial=True, max_length=MAX_CAPTION)
    remove_captions = forms.BooleanField(required=False)

    def new_date(self) -> NewDate | None:
        if not {"day", "clock", "shift"} & set(self.changed_data):
            return None
        sent = self.cleaned_data
        if not sent["day"]:
            raise Refusal(GIVE_A_DATE)
        return NewDate(sent["day"], sent["clock"], sent["shift"])

    def new_caption(self) -> str | None:
        is_changed = {"caption", "remove_captions"} & set(self.changed_data)
        return self.cleaned_data["caption"] if is_changed else None


class TurnForm(forms.Form):
    quarters = forms.IntegerField(min_value=1, max_value=3)
