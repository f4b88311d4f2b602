"""The family's side of a link: making it, finding it again and ending it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from photoapp.accounts.access import Request, editor_action, editors_only
from photoapp.albums.contents import visible_albums
from photoapp.people.access import visible_people
from photoapp.sharing.access import managed_by
from photoapp.sharing.contents import shared_photos
from photoapp.sharing.forms import LinkForm
from photoapp.sharing.models import ShareLink, ShareLinks
from photoapp.web.responses import reply


@editors_only
def share_album(request: Request, album_id: int) -> HttpResponse:
    album = visible_albums(request.user).get(pk=album_id)
    draft = ShareLink(creator=request.user, album=album, title=album.title)
    return _share(request, draft, _working(request).filter(album=album))


@editors_only
def share_person(request: Request, person_id: int) -> HttpResponse:
    person = visible_people(request.user).get(pk=person_id).current
    draft = ShareLink(creator=request.user, person=person)
    theirs = _working(request).filter(person__in=[person, *person.merged.all()])
    return _share(request, draft, theirs)


@editors_only
def links(request: Request) -> HttpResponse:
    return render(request, "sharing/links.html", {"links": _working(request)})


@editor_action
def revoke(request: Request, link_id: int, revoked: bool) -> HttpResponse:
    link = managed_by(request.user).get(pk=link_id)
    link.revoked = revoked
    link.save(update_fields=["revoked"])
    if not revoked:
        return reply(request, "That link works again.")
    undo = reverse("restore_link", args=[link.pk])
    return reply(request, "That link no longer works.", undo=undo)


def _share(request: Request, draft: ShareLink, others: ShareLinks) -> HttpResponse:
    form = LinkForm(request.POST or None, instance=draft)
    if form.is_valid():
        form.save()
        return reply(request, "The link is ready to send.", to=request.path)
    context = {"form": form, "draft": draft, "links": others, "count": shared_photos(draft).count()}
    return render(request, "sharing/share.html", context)


def _working(request: Request) -> ShareLinks:
    found = managed_by(request.user).working().order_by("-pk")
    return found.select_related("creator", "album", "person__merged_into")
