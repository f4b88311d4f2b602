"""The family's side of a link: making it, finding it again and ending it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from photoapp.accounts.access import Request, editor_action, editors_only
from photoapp.sharing.access import draft_link, managed_by
from photoapp.sharing.contents import shared_photos
from photoapp.sharing.forms import LinkForm
from photoapp.sharing.waiting import waiting_photos
from photoapp.web.responses import reply


@editors_only
def share(request: Request, **subject: int) -> HttpResponse:
    draft = draft_link(request.user, **subject)
    form = LinkForm(request.POST or None, instance=draft)
    if form.is_valid():
        form.save()
        return reply(request, "The link is ready to send.", to=request.path)
    working = (link for link in managed_by(request.user) if not link.ending)
    context = {
        "form": form,
        "draft": draft,
        "links": [link for link in working if link.subject == draft.subject],
        "count": shared_photos(draft).count(),
        "waiting": waiting_photos(draft).count(),
    }
    return render(request, "sharing/share.html", context)


@editors_only
def links(request: Request) -> HttpResponse:
    theirs = managed_by(request.user)
    context = {
        "working": [(link, waiting_photos(link).count()) for link in theirs if not link.ending],
        "ended": [link for link in theirs if link.ending],
    }
    return render(request, "sharing/links.html", context)


@editor_action
def revoke(request: Request, link_id: int) -> HttpResponse:
    managed_by(request.user).get(pk=link_id).revoke()
    return reply(
        request, "That link no longer works.", undo=reverse("restore_link", args=[link_id])
    )


@editor_action
def restore(request: Request, link_id: int) -> HttpResponse:
    link = managed_by(request.user).get(pk=link_id)
    link.restore()
    return reply(request, link.ending or "That link works again.")
