"""The response that plays a video, for the views that have decided who may see it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase

from photoapp.jobs import tasks
from photoapp.library.models import Photo
from photoapp.library.originals import present_file
from photoapp.library.stacks import clips_under
from photoapp.videos.copying import COPY_STAGE, copy_path, has_failed, need_of
from photoapp.videos.models import Clip
from photoapp.web.ranges import ranged_response


def clip_of(photo: Photo) -> Clip | None:
    """What plays for a video, a motion photo or a Live Photo."""
    clips = Clip.objects.select_related("photo")
    if own := clips.filter(photo=photo).first():
        return own
    return clips.filter(photo__in=clips_under([photo.pk]).get(photo.pk, [])).first()


def is_ready(clip: Clip, *, bare: bool = False) -> bool:
    return (clip.plays_as_it_is and not bare) or copy_path(clip.photo).exists()


def original_may_play(clip: Clip, *, bare: bool = False) -> bool:
    """Safari plays HEVC and most browsers play WebM, so the original is worth a try."""
    return not (bare or clip.offset or clip.photo.stereo)


def play(request: HttpRequest, photo: Photo, *, bare: bool = False) -> HttpResponseBase:
    """The video in a form that every browser plays. If that is not made yet, it goes first.

    `?state` asks whether it is ready, and `?original` for the file as it is. `bare` sends only
    the copy, which holds no location or other tag.
    """
    if not (clip := clip_of(photo)):
        raise Clip.DoesNotExist("Nothing moves in this photo.")
    if "original" in request.GET and original_may_play(clip, bare=bare):
        return _original(request, clip)
    ready = is_ready(clip, bare=bare)
    if not ready:
        tasks.hurry(COPY_STAGE, need_of(clip))
    if "state" in request.GET:
        state = {"ready": ready, "failed": not ready and has_failed(clip)}
        return JsonResponse(state, headers={"Cache-Control": "no-store"})
    if not ready:
        return HttpResponse("This video is not ready to play.", "text/plain", status=409)
    if clip.plays_as_it_is and not bare:
        return _original(request, clip)
    return ranged_response(request, copy_path(clip.photo), "video/mp4")


def _original(request: HttpRequest, clip: Clip) -> HttpResponseBase:
    path = present_file(clip.photo).path
    # Players go by the content, as long as the type is a video's.
    return ranged_response(request, path, "video/webm" if path.suffix == ".webm" else "video/mp4")
