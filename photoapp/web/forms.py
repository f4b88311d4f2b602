from typing import Any

from django import forms

from photoapp.base.errors import Refusal


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise Refusal(next(iter(form.errors.values()))[0])
    return form.cleaned_data


def ids_among(texts: list[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) < 19]
