"""Who may follow a link, and who may manage it."""

from functools import wraps
from typing import Any

from axes.handlers.proxy import AxesProxyHandler
from django.contrib.auth import user_login_failed
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import check_password
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from photoapp.accounts.models import Member
from photoapp.albums.contents import visible_albums
from photoapp.people.access import visible_people
from photoapp.sharing.caching import limit_keeping
from photoapp.sharing.models import ShareLink
from photoapp.web.middleware import NOT_FOUND
from photoapp.web.responses import View

UNLOCKED = "unlocked links"


def with_link(view: View) -> View:
    """Hand a view the link that its address names, in place of a login."""

    @login_not_required
    @wraps(view)
    def found(request: HttpRequest, token: str, **arguments: Any) -> HttpResponseBase:
        link = _links().filter(token=token).first()
        if link is None or link.ending:
            return limit_keeping(request, render(request, "sharing/ended.html", status=404))
        try:
            response = view(request, link, **arguments)
        except NOT_FOUND:
            # The family's own page for this leads to their login.
            response = render(request, "sharing/unavailable.html", {"link": link}, status=404)
        return limit_keeping(request, response)

    return found


def link_holders_only(view: View) -> View:
    @with_link
    @wraps(view)
    def guarded(request: HttpRequest, link: ShareLink, **arguments: Any) -> HttpResponseBase:
        if link.password and link.token not in request.session.get(UNLOCKED, []):
            door = reverse("unlock", args=[link.token])
            return redirect(f"{door}?{urlencode({'next': request.get_full_path()})}")
        return view(request, link, **arguments)

    return guarded


def try_password(request: HttpRequest, link: ShareLink, password: str) -> bool:
    """Unlock the link for this browser. Wrong guesses are throttled as logins are."""
    credentials = {"username": f"link {link.token}"}
    may_try = AxesProxyHandler.is_allowed(request, credentials)
    if may_try and check_password(password, link.password):
        request.session.cycle_key()
        request.session[UNLOCKED] = [*request.session.get(UNLOCKED, []), link.token]
        return True
    user_login_failed.send(__name__, credentials=credentials, request=request)
    return False


def draft_link(member: Member, *, album_id: int | None = None, person_id: int = 0) -> ShareLink:
    """An unsaved link to an album or a person that the member may see."""
    if album_id is None:
        return ShareLink(creator=member, person=visible_people(member).get(pk=person_id).current)
    album = visible_albums(member).get(pk=album_id)
    return ShareLink(creator=member, album=album, title=album.title)


def managed_by(member: Member) -> QuerySet[ShareLink]:
    """Their own links, newest first. An admin also sees every link to something they can see."""
    # A link bears its album's title, which the album's owner may have taken back.
    whose = Q(creator=member) & (~Q(album__private=True) | Q(album__creator=member))
    if member.is_admin:
        whose |= Q(album__in=visible_albums(member)) | Q(person__in=visible_people(member))
        whose |= Q(album__in=visible_albums(member, deleted=True))
    return _links().filter(whose).order_by("-pk")


def _links() -> QuerySet[ShareLink]:
    return ShareLink.objects.select_related("creator", "album__creator", "person__merged_into")
