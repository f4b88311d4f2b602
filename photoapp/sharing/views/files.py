"""The pictures behind a link. Renditions carry no metadata, and originals need the maker's word."""

from django.http import FileResponse, HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase

from photoapp.library import renditions
from photoapp.library.downloads import original_response, zip_response
from photoapp.library.images import jpeg_response
from photoapp.sharing.access import link_holders_only
from photoapp.sharing.contents import shared_originals, shared_photos
from photoapp.sharing.models import ShareLink
from photoapp.videos.playback import play


@link_holders_only
def thumbnail(request: HttpRequest, link: ShareLink, photo_id: int) -> FileResponse:
    return jpeg_response(renditions.thumbnail(shared_photos(link).get(pk=photo_id)))


@link_holders_only
def preview(request: HttpRequest, link: ShareLink, photo_id: int) -> FileResponse:
    return jpeg_response(renditions.preview(shared_photos(link).get(pk=photo_id)))


@link_holders_only
def video(request: HttpRequest, link: ShareLink, photo_id: int) -> HttpResponseBase:
    return play(request, shared_photos(link).get(pk=photo_id, kind="video"), bare=True)


@link_holders_only
def original(request: HttpRequest, link: ShareLink, photo_id: int) -> FileResponse:
    return original_response(shared_originals(link).get(pk=photo_id))


@link_holders_only
def originals(request: HttpRequest, link: ShareLink) -> StreamingHttpResponse:
    return zip_response(shared_originals(link), link.title)
