from django.http import FileResponse
from django.shortcuts import get_object_or_404

from photoapp.accounts.access import Request
from photoapp.library.images import jpeg_response
from photoapp.people import portraits
from photoapp.people.access import visible_faces


def portrait(request: Request, face_id: int) -> FileResponse:
    face = get_object_or_404(visible_faces(request.user), pk=face_id)
    return jpeg_response(lambda: portraits.portrait(face))
