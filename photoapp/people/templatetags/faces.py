"""The parts of pages that show and tag faces."""

from typing import Any

from django import template

from photoapp.library.models import Photo
from photoapp.people.models import Face, Recognition

register = template.Library()


@register.inclusion_tag("people/_face_boxes.html", takes_context=True)
def face_boxes(context: template.RequestContext, photo: Photo) -> dict[str, Any]:
    """Goes inside an element that is exactly as large as the picture."""
    faces = [face for face in _faces_in(photo) if face.origin != Face.Origin.UNSEEN]
    return {"faces": faces, "user": context["user"]}


@register.inclusion_tag("people/_people_in_photo.html", takes_context=True)
def people_in_photo(context: template.RequestContext, photo: Photo) -> dict[str, Any]:
    request = context["request"]
    # In a crowd the row runs off the screen, so those who have a name come first.
    faces = sorted(_faces_in(photo), key=lambda face: not (face.person and face.person.name))
    return {"photo": photo, "faces": faces, "user": request.user, "request": request}


@register.inclusion_tag("people/_provisional.html", takes_context=True)
def provisional_notice(context: template.RequestContext) -> dict[str, Any]:
    request = context["request"]
    return {"recognition": Recognition.get(), "user": request.user, "request": request}


def _faces_in(photo: Photo) -> list[Face]:
    """A tag with no face says nothing more once a face is confirmed as the same person."""
    faces = list(photo.faces.filter(dismissed=False).select_related("person").order_by("x"))
    seen = {f.person_id for f in faces if f.confirmed and f.origin != Face.Origin.UNSEEN}
    return [f for f in faces if f.origin != Face.Origin.UNSEEN or f.person_id not in seen]
