from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from photoapp.base.errors import Refusal

MOST_SELECTED = 100_000
"""Their ids take a third of the largest form that is read."""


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


def selected_photos(texts: list[str]) -> list[int]:
    """A selection comes as one field with commas, because the number of fields is limited."""
    return within_limit(ids_among(",".join(texts).split(",")))


def within_limit(photo_ids: list[int]) -> list[int]:
    if len(photo_ids) > MOST_SELECTED:
        raise Refusal(f"Up to {MOST_SELECTED:,} photos can be selected at once.")
    return photo_ids
