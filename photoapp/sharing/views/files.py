"""The pictures behind a link. Renditions carry no metadata, and originals need the maker's word."""

from django.http import FileResponse, Http404, HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from photoapp.library import renditions
from photoapp.library.downloads import open_file, zip_response
from photoapp.library.images import jpeg_response
from photoapp.sharing.access import link_holders_only
from photoapp.sharing.contents import shared_photos
from photoapp.sharing.models import ShareLink
from photoapp.videos.playback import play


@link_holders_only
def thumbnail(request: HttpRequest, link: ShareLink, photo_id: int) -> FileResponse:
    photo = get_object_or_404(shared_photos(link), pk=photo_id)
    return jpeg_response(lambda: renditions.thumbnail(photo))


@link_holders_only
def preview(request: HttpRequest, link: ShareLink, photo_id: int) -> FileResponse:
    photo = get_object_or_404(shared_photos(link), pk=photo_id)
    return jpeg_response(lambda: renditions.preview(photo))


@link_holders_only
def video(request: HttpRequest, link: ShareLink, photo_id: int) -> HttpResponseBase:
    photo = get_object_or_404(shared_photos(link), pk=photo_id, kind="video")
    return play(request, photo, bare=True)


@link_holders_only
def original(request: HttpRequest, link: ShareLink, photo_id: int) -> FileResponse:
    photo = get_object_or_404(shared_photos(link), pk=photo_id)
    if not link.gives_originals or not (opened := open_file(photo)):
        raise Http404
    return FileResponse(opened[0], as_attachment=True, filename=opened[1])


@link_holders_only
def originals(request: HttpRequest, link: ShareLink) -> StreamingHttpResponse:
    if not link.gives_originals:
        raise Http404
    return zip_response(shared_photos(link), link.title)
