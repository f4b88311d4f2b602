import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photoapp.base.text import fold, tidy


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("zoe", "Zoë"),
        ("SØREN", "soren"),
        ("o'neil ", "O’Neil"),
        ("ilkay", "İlkay"),
        ("STRAUSS", "Strauß"),
    ],
)
def test_spellings_of_one_name_agree(typed, stored):
    assert fold(typed) == fold(stored)


def test_vowel_signs_of_other_scripts_are_not_accents():
    assert fold("कमल") != fold("कमला")


@settings(derandomize=True)
@given(st.text())
def test_tidying_never_changes_whom_a_name_means(text):
    assert fold(tidy(text)) == fold(text)
