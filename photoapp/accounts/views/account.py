from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpResponse
from django.shortcuts import render

from photoapp.accounts.access import Request
from photoapp.accounts.membership import save_password
from photoapp.web.responses import reply


def account(request: Request) -> HttpResponse:
    form = PasswordChangeForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, save_password(form))
        text = "Your password is changed. Your other devices will ask for it."
        return reply(request, text, to="account")
    return render(request, "accounts/account.html", {"form": form})
