"""What a link shows. Renditions carry no metadata; originals need the maker's word."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.cache import get_conditional_response

from photoapp.base.errors import Unreadable
from photoapp.library import renditions
from photoapp.library.downloads import original_response, zip_response
from photoapp.library.images import jpeg_response, stand_in
from photoapp.sharing import contents
from photoapp.sharing.access import link_holders_only, try_password, with_link
from photoapp.sharing.contents import shared_order, shared_originals, shared_photos
from photoapp.sharing.forms import UnlockForm
from photoapp.sharing.models import ShareLink
from photoapp.videos.playback import play
from photoapp.web.responses import previous_page

PAGE_SIZE = 120


@with_link
def unlock(request: HttpRequest, link: ShareLink) -> HttpResponse:
    if not link.password:
        return redirect(link)
    form = UnlockForm(request.POST or None)
    if form.is_valid():
        if try_password(request, link, form.cleaned_data["password"]):
            return redirect(previous_page(request))
        form.add_error("password", "That is not the password.")
    wanted = request.GET.get("next", link.get_absolute_url())
    return render(request, "sharing/unlock.html", {"form": form, "next": wanted})


@link_holders_only
def gallery(request: HttpRequest, link: ShareLink) -> HttpResponse:
    photos, order = shared_photos(link), shared_order(link)
    place = request.GET.get("from")
    found = list((order.onward(photos, place) if place else order.sort(photos))[: PAGE_SIZE + 1])
    context = {
        "link": link,
        "photos": found[:PAGE_SIZE],
        "onward": order.place_of(found[-1]) if len(found) > PAGE_SIZE else None,
    }
    return render(request, "sharing/gallery.html", context)


@link_holders_only
def photo(request: HttpRequest, link: ShareLink, photo_id: int) -> HttpResponse:
    photos, order = shared_photos(link), shared_order(link)
    shown = photos.get(pk=photo_id)
    place = order.place_of(shown)
    earlier = order.before(photos, place)
    on_first_page = not earlier[PAGE_SIZE - 1 :].exists()
    context = {
        "link": link,
        "photo": shown,
        "back": f"#photo-{shown.pk}" if on_first_page else f"?from={place}",
        "previous": earlier.first(),
        "next": order.after(photos, place).first(),
        "caption": shown.caption if link.shows_names else "",
        "names": contents.names_in(shown) if link.shows_names else [],
        "place": contents.place_of(shown) if link.shows_places else "",
    }
    return render(request, "sharing/photo.html", context)


@link_holders_only
def image(request: HttpRequest, link: ShareLink, photo_id: int, large: bool) -> HttpResponseBase:
    """The browser asks each time, and is not sent again what it already has."""
    shown = shared_photos(link).get(pk=photo_id)
    tag, rendition = f'"{shown.version}"', renditions.preview if large else renditions.thumbnail
    try:
        response = get_conditional_response(request, etag=tag) or jpeg_response(rendition(shown))
    except Unreadable:
        return stand_in(shown)
    response["ETag"] = tag
    return response


@link_holders_only
def video(request: HttpRequest, link: ShareLink, photo_id: int) -> HttpResponseBase:
    return play(request, shared_photos(link).get(pk=photo_id, kind="video"), bare=True)


@link_holders_only
def original(request: HttpRequest, link: ShareLink, photo_id: int) -> StreamingHttpResponse:
    return original_response(shared_originals(link).get(pk=photo_id))


@link_holders_only
def originals(request: HttpRequest, link: ShareLink) -> StreamingHttpResponse:
    return zip_response(shared_originals(link), link.title)
