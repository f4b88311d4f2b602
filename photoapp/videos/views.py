from django.core.exceptions import BadRequest
from django.http import FileResponse, Http404
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_safe

from photoapp.accounts.access import Request, editor_action
from photoapp.library import renditions
from photoapp.library.access import visible_photos
from photoapp.library.images import jpeg_response
from photoapp.people import portraits
from photoapp.people.access import visible_faces
from photoapp.people.models import Face
from photoapp.videos.playback import play
from photoapp.videos.stereo import LAYOUTS, mark_stereo
from photoapp.web.responses import reply


@require_safe
def video(request: Request, photo_id: int) -> HttpResponseBase:
    return play(request, visible_photos(request.user).get(pk=photo_id))


def glimpse(request: Request, face_id: int, number: int) -> FileResponse:
    face, (seconds, x, y, w, h) = _glimpse(request, face_id, number)
    return jpeg_response(portraits.portrait(face.photo, (x, y, w, h), seconds))


def best_frame(request: Request, face_id: int) -> FileResponse:
    face, (seconds, *_) = _glimpse(request, face_id, 0)
    return jpeg_response(renditions.frame(face.photo, seconds))


@editor_action
def stereo(request: Request, photo_id: int) -> HttpResponseBase:
    photo = visible_photos(request.user).get(pk=photo_id, kind="video")
    layout = request.POST.get("layout", request.GET.get("layout"))
    if layout not in LAYOUTS:
        raise BadRequest("There is no such layout.")
    mark_stereo(photo, layout)
    undo = f"{reverse('stereo', args=[photo.pk])}?layout={photo.stereo}"
    return reply(request, f"Now shown as: {LAYOUTS[layout]}", undo=undo)


def _glimpse(request: Request, face_id: int, number: int) -> tuple[Face, list[float]]:
    face = visible_faces(request.user).get(pk=face_id)
    if not face.glimpses or number >= len(face.glimpses):
        raise Http404
    return face, face.glimpses[number]
