from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from photoapp.accounts.models import Member
from photoapp.accounts.throttle import TRIES, TRIES_IN_ALL
from photoapp.base.errors import Refusal

SECRET = "a family secret"
DOORS = ["/login/", "/admin/records/login/"]
WELCOME, WRONG, LOCKED = 302, 200, 429


@pytest.fixture(autouse=True)
def admin(library):
    return Member.objects.create_user("Zoë", password=SECRET, role="admin")


def try_password(password, name="Zoë", door="/login/", address="192.0.2.1"):
    fields = {"username": name, "password": password}
    return Client().post(door, fields, REMOTE_ADDR=address).status_code


def use_up_tries(**where):
    return [try_password("a guess", **where) for _ in range(TRIES)]


@pytest.mark.parametrize("door", DOORS)
def test_wrong_passwords_at_one_door_lock_both(door):
    assert use_up_tries(door=door) == [WRONG] * (TRIES - 1) + [LOCKED]
    assert [try_password(SECRET, door=door) for door in DOORS] == [LOCKED, LOCKED]


def test_spellings_of_a_name_share_one_count():
    use_up_tries(name="ZOE")

    assert try_password(SECRET, name="zoë") == LOCKED


def test_a_lockout_spares_other_addresses_and_ends_by_itself():
    use_up_tries()
    assert try_password(SECRET, address="192.0.2.2") == WELCOME
    assert try_password(SECRET) == LOCKED

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))

    assert try_password(SECRET) == WELCOME


@pytest.mark.parametrize("changing", ["address", "name"])
def test_changing_address_or_name_gains_a_guesser_little(changing):
    for number in range(TRIES_IN_ALL):
        try_password("a guess", **{changing: f"198.51.100.{number}"})

    assert try_password(SECRET) == LOCKED


def test_no_password_that_was_tried_is_kept():
    use_up_tries()

    assert "a guess" not in AccessAttempt.objects.get().post_data


def run_password_command(monkeypatch, typed, *name):
    monkeypatch.setattr("photoapp.management.commands.password.getpass", lambda _: typed.pop())
    call_command("password", *name)


def test_the_password_command_lets_a_locked_out_admin_back_in(monkeypatch):
    use_up_tries()

    run_password_command(monkeypatch, ["a newer secret"] * 2)

    assert try_password("a newer secret") == WELCOME


@pytest.mark.parametrize(
    ("typed", "name", "reason"),
    [
        (["one long secret", "another one"], "zoe", "didn’t match"),
        (["short"] * 2, "zoe", "too short"),
        ([], "Nobody", "Name one of these: Zoë"),
    ],
)
def test_the_password_command_says_why_it_changed_nothing(monkeypatch, typed, name, reason):
    with pytest.raises(Refusal, match=reason):
        run_password_command(monkeypatch, typed, name)

    assert try_password(SECRET) == WELCOME
