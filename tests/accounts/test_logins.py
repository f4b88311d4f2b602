"""Logins that are ended are ended at once, and for good."""

import pytest
from django.test import Client

from photoapp.accounts.models import Member
from tests.accounts.test_family import SECRET, is_logged_in


def manage(admin, member, action):
    return admin.post(f"/admin/family/{member.user.pk}/{action}/", follow=True)


def logs_in(name, password):
    device = Client()
    device.post("/login/", {"username": name, "password": password})
    return is_logged_in(device)


@pytest.fixture
def uncle(as_member):
    as_member.user.set_password(SECRET)
    as_member.user.save()
    as_member.force_login(as_member.user)
    return as_member


def test_a_reset_ends_the_old_password_and_every_login_at_once(as_admin, uncle):
    assert "needs a new password" in manage(as_admin, uncle, "password").text

    assert not is_logged_in(uncle)
    assert not logs_in("Uncle", SECRET)


@pytest.mark.parametrize("actions", [["close", "reopen"], ["logout"]])
def test_an_admin_ends_someones_logins_but_not_their_password(as_admin, uncle, actions):
    for action in actions:
        manage(as_admin, uncle, action)

    assert not is_logged_in(uncle)
    assert logs_in("Uncle", SECRET)


def test_anyone_logs_out_their_other_devices_time_after_time(as_viewer, as_member):
    for _ in range(2):
        lost = Client()
        lost.force_login(Member.objects.get(pk=as_viewer.user.pk))

        as_viewer.post("/account/logout-others/")

        assert [is_logged_in(each) for each in (lost, as_viewer, as_member)] == [False, True, True]
