from django.core.exceptions import BadRequest
from django.http import FileResponse, Http404, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from photoapp.accounts.access import Request, editors_only
from photoapp.formats.errors import Unreadable
from photoapp.library import renditions
from photoapp.library.access import visible_photos
from photoapp.library.images import jpeg_response
from photoapp.people import portraits
from photoapp.people.access import visible_faces
from photoapp.people.models import Face
from photoapp.videos.playback import play
from photoapp.videos.stereo import LAYOUTS, mark_stereo
from photoapp.web.responses import go_back, notify


@require_safe
def video(request: Request, photo_id: int) -> HttpResponseBase:
    return play(request, get_object_or_404(visible_photos(request.user), pk=photo_id))


def glimpse(request: Request, face_id: int, number: int) -> FileResponse:
    face, (seconds, x, y, w, h) = _glimpse(request, face_id, number)
    return jpeg_response(lambda: portraits.portrait_at(face.photo, (x, y, w, h), seconds))


def best_frame(request: Request, face_id: int) -> FileResponse:
    face, (seconds, *_) = _glimpse(request, face_id, 0)
    return jpeg_response(lambda: renditions.frame(face.photo, seconds))


@editors_only
@require_POST
def stereo(request: Request, photo_id: int) -> HttpResponseRedirect:
    photo = get_object_or_404(visible_photos(request.user), pk=photo_id, kind="video")
    layout = request.POST.get("layout", request.GET.get("layout"))
    if layout not in LAYOUTS:
        raise BadRequest("There is no such layout.")
    try:
        mark_stereo(photo, layout)
    except Unreadable as reason:
        notify(request, str(reason))
    else:
        undo = f"{reverse('stereo', args=[photo.pk])}?layout={photo.stereo}"
        notify(request, f"Now shown as: {LAYOUTS[layout]}", undo=undo)
    return go_back(request)


def _glimpse(request: Request, face_id: int, number: int) -> tuple[Face, list[float]]:
    face = get_object_or_404(visible_faces(request.user), pk=face_id)
    if not face.glimpses or number >= len(face.glimpses):
        raise Http404
    return face, face.glimpses[number]
