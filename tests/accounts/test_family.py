from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from photoapp.accounts.models import Invitation, Member

SECRET = "a family secret"
JOIN = {"username": "Zoë", "password1": SECRET, "password2": SECRET}
NEW_PASSWORD = {"new_password1": SECRET, "new_password2": SECRET}


def invite(admin, role="viewer"):
    admin.post("/admin/family/", {"name": "Zoë", "role": role})
    return Invitation.objects.latest("pk")


def is_logged_in(client):
    return client.get("/account/").status_code == 200


def test_an_invitation_works_once_and_gives_the_role_that_the_admin_chose(as_admin, client):
    link = invite(as_admin).get_absolute_url()
    assert f"http://testserver{link}" in as_admin.get("/admin/family/").text

    client.post(link, JOIN | {"role": "admin"})

    assert is_logged_in(client)
    assert Member.objects.get(username="Zoë").role == "viewer"
    assert Client().post(link, JOIN | {"username": "Intruder"}).status_code == 404
    assert client.get(link).url == "/"


@pytest.mark.parametrize("ending", ["withdrawn", "expired", "sender demoted", "sender shut out"])
def test_an_invitation_that_has_ended_lets_nobody_in(as_admin, client, ending):
    invitation = invite(as_admin)
    if ending == "withdrawn":
        as_admin.post(f"/admin/invitations/{invitation.pk}/withdraw/")
    elif ending == "expired":
        Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    else:
        Member.objects.update(**{"role": "member"} if "demoted" in ending else {"is_active": False})

    assert "no longer works" in client.post(invitation.get_absolute_url(), JOIN).text
    assert Member.objects.count() == 1


@pytest.mark.parametrize("changes", [["role/member", "role/admin"], ["close", "reopen"]])
def test_an_admins_links_do_not_return_with_the_admin(as_admin, as_member, as_viewer, changes):
    Member.objects.filter(pk=as_member.user.pk).update(role="admin")
    invite(as_member)
    as_member.post(f"/admin/family/{as_viewer.user.pk}/password/")
    links = [invitation.get_absolute_url() for invitation in Invitation.objects.all()]

    for change in changes:
        as_admin.post(f"/admin/family/{as_member.user.pk}/{change}/")

    assert [Client().get(link).status_code for link in links] == [404, 404]


def test_a_name_that_differs_only_in_case_or_accents_is_taken(as_admin, client):
    link = invite(as_admin).get_absolute_url()

    assert "Mum already has an account" in client.post(link, JOIN | {"username": " MÜM"}).text
    assert client.post(link, JOIN).status_code == 302


def test_a_reset_link_sets_a_password_once_and_ends_other_logins(as_admin, as_member, client):
    as_admin.post(f"/admin/family/{as_member.user.pk}/password/")
    link = Invitation.objects.get().get_absolute_url()

    client.post(link, NEW_PASSWORD)

    assert is_logged_in(client)
    assert not is_logged_in(as_member)
    assert Member.objects.get(username="Uncle").check_password(SECRET)
    assert Client().get(link).status_code == 404


def test_changing_a_password_needs_the_old_one_and_ends_only_other_logins(as_viewer, client):
    as_viewer.user.set_password("the old one")
    as_viewer.user.save()
    for device in (as_viewer, client):
        device.force_login(as_viewer.user)

    assert "incorrectly" in client.post("/account/", NEW_PASSWORD | {"old_password": "no"}).text
    client.post("/account/", NEW_PASSWORD | {"old_password": "the old one"})

    assert is_logged_in(client)
    assert not is_logged_in(as_viewer)


def test_a_change_of_role_holds_at_once_and_can_be_undone(as_admin, as_member):
    page = as_admin.post(f"/admin/family/{as_member.user.pk}/role/admin/", follow=True)
    assert as_member.get("/admin/records/").status_code == 200

    (message,) = page.context["messages"]
    as_admin.post(message.extra_tags)

    assert as_member.get("/admin/records/").status_code == 302
    assert as_member.get("/admin/family/").status_code == 403


def test_closing_an_account_ends_its_logins_and_its_reset_link(as_admin, as_member):
    as_admin.post(f"/admin/family/{as_member.user.pk}/password/")
    as_admin.post(f"/admin/family/{as_member.user.pk}/close/")

    assert not is_logged_in(as_member)
    assert not Invitation.objects.exists()


@pytest.mark.parametrize("action", ["role/viewer", "close"])
def test_an_admin_cannot_leave_the_family_without_one(as_admin, action):
    assert as_admin.post(f"/admin/family/{as_admin.user.pk}/{action}/").status_code == 404
    assert as_admin.get("/admin/family/").status_code == 200
