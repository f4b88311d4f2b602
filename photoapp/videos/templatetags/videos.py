"""The parts of pages that play videos and show who is in them."""

from collections import defaultdict
from operator import attrgetter
from typing import Any

from django import template
from django.urls import reverse

from photoapp.jobs import tasks
from photoapp.library.models import Photo
from photoapp.people.face_models import TRACKS_STAGE
from photoapp.people.models import Face
from photoapp.videos import playback
from photoapp.videos.stereo import LAYOUTS

register = template.Library()


@register.filter
def clock(seconds: float | None) -> str:
    """`75|clock` is "1:15"."""
    minutes, second = divmod(int(seconds or 0), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@register.filter
def running_time(seconds: float | None) -> str:
    """As `clock`, except that a clip of under a second does not look empty."""
    return clock(seconds and max(seconds, 1))


@register.inclusion_tag("videos/_player.html")
def player(
    photo: Photo, address: str = "", poster: str = "", start: float | None = None
) -> dict[str, Any]:
    """A video's player, or the button that plays a Live Photo. Nothing for other photos.

    With `address`, that of a view which calls `play(..., bare=True)`, it suits a public page.
    """
    if not (clip := playback.clip_of(photo)):
        return {}
    bare = bool(address)
    address = f"{address or reverse('video', args=[photo.pk])}?v={photo.version}"
    ready = playback.is_ready(clip, bare=bare)
    meanwhile = f"{address}&original" if playback.original_may_play(clip, bare=bare) else ""
    return {
        "photo": photo,
        "clip": clip,
        "address": address,
        "source": address if ready else meanwhile,
        "ready": ready,
        "start": start,
        "poster": poster or f"{reverse('preview', args=[photo.pk])}?v={photo.version}",
    }


@register.inclusion_tag("videos/_who_appears.html", takes_context=True)
def who_appears(context: template.RequestContext, photo: Photo) -> dict[str, Any]:
    """For a video, what `people_in_photo` is for a photo."""
    request = context["request"]
    faces = photo.faces.filter(dismissed=False).select_related("person").defer("vector")
    by_person = defaultdict(list)
    for face in faces.order_by("start", "pk"):
        if request.user.can_edit or (face.person and face.person.name):
            by_person[face.person_id or -face.pk].append(face)
    # Each person's appearances, with the face that stands for them all.
    roles = [(max(own, key=attrgetter("confirmed", "quality")), own) for own in by_person.values()]
    return {
        "photo": photo,
        "roles": sorted(roles, key=lambda role: not (role[0].person and role[0].person.name)),
        "searching": photo.changed or tasks.waiting(TRACKS_STAGE).filter(subject=photo.pk).exists(),
        "layouts": LAYOUTS,
        "user": request.user,
        "request": request,
    }


@register.inclusion_tag("videos/_track.html")
def track_faces(face: Face) -> dict[str, Any]:
    """The other faces of a track, to lie over its portrait. Nothing for a photo's face."""
    return {"face": face, "numbers": range(1, len(face.glimpses or ()))}


@register.filter
def whole_url(face: Face) -> str:
    """The picture in which a face's box lies."""
    view, pk = ("best-frame", face.pk) if face.glimpses else ("preview", face.photo_id)
    return f"{reverse(view, args=[pk])}?v={face.photo.version}"
