"""The admin's page of who is in the family, and what each may do."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from photoapp.accounts import membership
from photoapp.accounts.access import Request, admin_action, admins_only
from photoapp.accounts.forms import InvitationForm
from photoapp.accounts.models import Invitation, Member
from photoapp.web.responses import reply

LINKS_ENDED = "Any links they shared have ended for good."


@admins_only
def family(request: Request) -> HttpResponse:
    form = InvitationForm(request.POST or None, instance=Invitation(sender=request.user))
    if form.is_valid():
        return reply(request, f"Now send {form.save().name} the link.", to="family")
    context = {
        "form": form,
        "members": Member.objects.order_by("-is_active", "login_key"),
        "invitations": Invitation.objects.open().order_by("-pk"),
        "roles": Member.Role.values,
    }
    return render(request, "accounts/family.html", context)


@admin_action
def change_role(request: Request, member_id: int, role: str) -> HttpResponse:
    member = membership.someone_else(request.user, member_id)
    if role not in Member.Role.values:
        raise Http404
    undo = reverse("change_role", args=[member.pk, member.role])
    membership.set_role(member, role)
    text = f"{member} is now {'an' if member.is_admin else 'a'} {role}."
    return reply(
        request, text if member.can_edit else f"{text} {LINKS_ENDED}", undo=undo, to="family"
    )


@admin_action
def set_access(request: Request, member_id: int, active: bool) -> HttpResponse:
    member = membership.someone_else(request.user, member_id)
    membership.set_access(member, active)
    undo = reverse("close_account" if active else "reopen_account", args=[member.pk])
    text = "log in again." if active else f"no longer log in. {LINKS_ENDED}"
    return reply(request, f"{member} can {text}", undo=undo, to="family")


@admin_action
def reset_password(request: Request, member_id: int) -> HttpResponse:
    member = membership.someone_else(request.user, member_id)
    membership.reset_password(request.user, member)
    text = f"{member}’s password no longer works. Send them the link to choose a new one."
    return reply(request, text, to="family")


@admin_action
def log_out(request: Request, member_id: int) -> HttpResponse:
    member = membership.someone_else(request.user, member_id)
    membership.end_logins(member)
    text = f"{member} is logged out on every device, and can log in again as before."
    return reply(request, text, to="family")


@admin_action
def withdraw(request: Request, invitation_id: int) -> HttpResponse:
    Invitation.objects.get(pk=invitation_id).delete()
    return reply(request, "That link no longer works.", to="family")
