from pathlib import Path

from django.http import FileResponse
from django.utils.cache import patch_cache_control

from photoapp.accounts.access import Request
from photoapp.accounts.models import Member
from photoapp.base.errors import Unreadable
from photoapp.library import renditions
from photoapp.library.access import trashed_photos, visible_photos
from photoapp.library.models import Photo

CACHE_SECONDS = 365 * 24 * 60 * 60


def jpeg_response(path: Path) -> FileResponse:
    """A rendition that the browser keeps for good: its address carries the photo's version."""
    response = FileResponse(path.open("rb"), content_type="image/jpeg")
    patch_cache_control(response, private=True, max_age=CACHE_SECONDS)
    return response


def find_photo(photo_id: int, member: Member) -> Photo:
    return (visible_photos(member) | trashed_photos(member)).get(pk=photo_id)


def thumbnail(request: Request, photo_id: int) -> FileResponse:
    return jpeg_response(renditions.thumbnail(find_photo(photo_id, request.user)))


def preview(request: Request, photo_id: int) -> FileResponse:
    photo = find_photo(photo_id, request.user)
    try:
        return jpeg_response(renditions.preview(photo))
    except Unreadable:
        return stand_in(photo)


def stand_in(photo: Photo) -> FileResponse:
    """For a preview while its drive is unplugged. The browser must not keep it in that place."""
    response = jpeg_response(renditions.thumbnail(photo))
    response["Cache-Control"] = "no-store"
    return response
