from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from photoapp.accounts.first_admin import setup_token
from photoapp.accounts.forms import NewMemberForm
from photoapp.accounts.models import Member


@login_not_required
def log_in(request: HttpRequest) -> HttpResponseBase:
    context = {"needs_setup": setup_token() is not None}
    return LoginView.as_view(template_name="accounts/login.html", extra_context=context)(request)


@login_not_required
@transaction.atomic
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    expected = setup_token()
    if expected is None or not constant_time_compare(token, expected):
        return redirect("login")
    form = NewMemberForm(request.POST or None, instance=Member(role=Member.Role.ADMIN))
    if form.is_valid():
        login(request, form.save())
        return redirect("timeline")
    return render(request, "accounts/setup.html", {"form": form})
