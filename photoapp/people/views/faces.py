from django.http import FileResponse, HttpResponse
from django.shortcuts import render

from photoapp.accounts.access import Request, editors_only
from photoapp.library.images import jpeg_response
from photoapp.people import portraits
from photoapp.people.access import visible_faces


def portrait(request: Request, face_id: int) -> FileResponse:
    face = visible_faces(request.user).get(pk=face_id)
    return jpeg_response(portraits.portrait(face))


@editors_only
def face(request: Request, face_id: int) -> HttpResponse:
    """What can be said of one face, for the dialog that opens over its photo."""
    shown = visible_faces(request.user).get(pk=face_id)
    return render(request, "people/_face_dialog.html", {"face": shown, "person": shown.person})
