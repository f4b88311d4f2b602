"""When the people whom someone is looking for appear in a video."""

from collections.abc import Collection, Iterable

from photoapp.library.models import Photo
from photoapp.people.models import Face


def first_appearances(person_ids: Collection[int], photos: Iterable[Photo]) -> dict[int, float]:
    """The second for each video's id. A confirmed appearance outranks an earlier guess."""
    videos = [photo.pk for photo in photos if photo.kind == "video" and person_ids]
    tracks = Face.objects.filter(photo__in=videos).exclude(start=None)
    rows = tracks.order_by("confirmed", "-start").values_list("photo", "person", "start")
    # Sifted here, or SQLite would go through all of a person's faces to find those of one video.
    return {video: start or 0 for video, person, start in rows if person in person_ids}
