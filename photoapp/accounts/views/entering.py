"""The ways in: a password and its change, the first admin's link, and an invitation."""

from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from photoapp.accounts.access import Request
from photoapp.accounts.forms import LoginForm, NewMemberForm
from photoapp.accounts.membership import end_logins, save_password, setup_token
from photoapp.accounts.models import Invitation, Member
from photoapp.web.responses import action, reply

log_in = LoginView.as_view(
    template_name="accounts/login.html",
    form_class=LoginForm,
    extra_context={"needs_setup": lambda: setup_token() is not None},
)


@login_not_required
@transaction.atomic
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    expected = setup_token()
    if expected is None or not constant_time_compare(token, expected):
        return redirect("login")
    form = NewMemberForm(request.POST or None, instance=Member(role=Member.Role.ADMIN))
    if form.is_valid():
        return _enter(request, form.save())
    return render(request, "accounts/setup.html", {"form": form})


@login_not_required
@never_cache
@transaction.atomic
def accept(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.open().select_for_update().filter(token=token).first()
    if invitation is None and request.user.is_authenticated:
        # To many, the link that they were sent stays the way to the photos.
        return redirect("timeline")
    if invitation is None:
        return render(request, "accounts/link_ended.html", status=404)
    if invitation.member:
        return _choose_password(request, invitation.member)
    newcomer = Member(username=invitation.name, role=invitation.role)
    form = NewMemberForm(request.POST or None, instance=newcomer)
    if form.is_valid():
        invitation.delete()
        return _enter(request, form.save())
    return render(request, "accounts/join.html", {"form": form, "invitation": invitation})


def _choose_password(request: HttpRequest, member: Member) -> HttpResponse:
    form = SetPasswordForm(member, request.POST or None)
    if form.is_valid():
        return _enter(request, save_password(form))
    return render(request, "accounts/new_password.html", {"form": form, "member": member})


def _enter(request: HttpRequest, member: Member) -> HttpResponse:
    login(request, member, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("timeline")


def account(request: Request) -> HttpResponse:
    form = PasswordChangeForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, save_password(form))
        text = "Your password is changed. Your other devices will ask for it."
        return reply(request, text, to="account")
    return render(request, "accounts/account.html", {"form": form})


@action
def log_out_others(request: Request) -> HttpResponse:
    end_logins(request.user)
    update_session_auth_hash(request, request.user)
    return reply(request, "Your other devices are logged out.", to="account")
