"""Each form's fields are the arguments of its function in `corrections`."""

from django import forms

from photoapp.formats.text import MAX_CAPTION

DATE_ERRORS = dict.fromkeys(("required", "invalid"), "Give a date, such as 1984-07-21.")
TIME_ERRORS = {"invalid": "Give a time such as 14:30."}


class DateForm(forms.Form):
    day = forms.DateField(input_formats=["%Y-%m-%d"], error_messages=DATE_ERRORS)
    clock = forms.TimeField(required=False, error_messages=TIME_ERRORS)
    shift = forms.BooleanField(required=False)


class CaptionForm(forms.Form):
    caption = forms.CharField(required=False, max_length=MAX_CAPTION)


class TurnForm(forms.Form):
    quarters = forms.IntegerField(min_value=1, max_value=3)
