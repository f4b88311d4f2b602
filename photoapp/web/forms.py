from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from photoapp.base.errors import Refusal


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise Refusal(next(iter(form.errors.values()))[0])
    return form.cleaned_data


@contextmanager
def refusals_shown_in(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))


def ids_among(texts: list[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) < 19]
