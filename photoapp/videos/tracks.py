"""From a passage's tracks to rows of faces. One track is one row, and so one person."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from clustering.faces import Bounds, FaceModels
from clustering.faces.likeness import likeness
from clustering.faces.track_constraints import weigh
from clustering.faces.tracking import ODDS_NEARBY, Glimpse, Track
from clustering.types import Picture
from photoapp.base.batches import update_rows
from photoapp.formats import geometry
from photoapp.formats.video.footage import Footage
from photoapp.formats.video.reading import still
from photoapp.formats.video.shape import Shape, shape_of
from photoapp.jobs.schedule import Shift
from photoapp.library.models import Photo
from photoapp.library.renditions import save_rendition
from photoapp.people import portraits
from photoapp.people.intake import Search, Sighting, replace_faces, seen_faces
from photoapp.people.models import Face
from photoapp.people.summaries import refresh_people


def crop(picture: Picture, box: Bounds) -> Picture:
    return np.asarray(portraits.crop(Image.fromarray(picture), box))


def save_portraits(photo: Photo, track: Track) -> Track:
    """The track without its crops, which are a megabyte that a passage should not pile up."""
    for glimpse in track.best:
        name = portraits.name_of(glimpse.face.box, glimpse.seconds)
        save_rendition(photo, name, Image.fromarray(glimpse.portrait))
    return replace(track, best=[replace(one, portrait=np.empty(0, np.uint8)) for one in track.best])


def reconcile(
    photo: Photo, footage: Footage, models: FaceModels, found: Sequence[Track], shift: Shift
) -> Search:
    """Tracks that were known before keep their rows, and so their answers."""
    shape, start, stop = shape_of(footage, photo.stereo), shift.start, shift.stop
    earlier = [f for f in seen_faces(photo) if f.glimpses and start <= f.glimpses[0][0] < stop]
    rows: dict[int, int] = {}
    kept = []
    for face in sorted(earlier, key=lambda face: not face.confirmed):
        old = _seen_again(face, footage, shape, models)
        match = _same_track(old, found, models.name) if old else None
        if match is not None and match not in rows:
            rows[match] = face.pk
        elif old and face.constraints.exists():
            kept.append(_sighting(save_portraits(photo, old), face.pk))
    sightings = [_sighting(track, rows.get(index)) for index, track in enumerate(found)]
    return Search(models.name, sightings + kept, [face.pk for face in earlier])


def store(photo: Photo, passage: Search) -> None:
    people = replace_faces(photo, passage)
    _weigh_down_repeats(photo, passage.model)
    refresh_people(people)


def _sighting(track: Track, row: int | None) -> Sighting:
    glimpses = [[glimpse.seconds, *glimpse.face.box] for glimpse in track.best]
    return Sighting(track.face, row, {"start": track.start, "end": track.end, "glimpses": glimpses})


def _seen_again(face: Face, footage: Footage, shape: Shape, models: FaceModels) -> Track | None:
    """A known track, described by today's models from its best frame."""
    seconds, box = face.glimpses[0][0] if face.glimpses else 0, face.box
    if not box.is_in_frame:
        return None
    picture = np.asarray(still(footage, shape, seconds))
    found = models.describe(picture, box.intersection(geometry.WHOLE_PICTURE))
    best = [Glimpse(seconds, found, crop(picture, found.box))]
    return Track(face.start or 0, face.end or 0, [(seconds, found.box)], best)


def _same_track(old: Track, found: Sequence[Track], model: str) -> int | None:
    """The track that is then at that very place, or else is in view then and has that face."""
    seconds, box = old.path[0]
    then = [index for index, track in enumerate(found) if track.start <= seconds <= track.end]
    for index in then:
        boxes = [geometry.Box(*other) for at, other in found[index].path if at == seconds]
        if geometry.pair_up([geometry.Box(*box)], boxes):
            return index
    if not then:
        return None
    odds = likeness([old.face.vector], [found[index].face.vector for index in then], model)[0]
    return then[odds.argmax()] if odds.max() > ODDS_NEARBY else None


def _weigh_down_repeats(photo: Photo, model: str) -> None:
    rows = photo.faces.filter(model=model, dismissed=False).values_list("pk", "quality", "vector")
    if rows:
        ids, quality, vectors = zip(*rows, strict=True)
        matrix = np.frombuffer(b"".join(vectors), np.float32).reshape(len(ids), -1)
        weighed = weigh(matrix, np.array(quality), model).tolist()
        changes = [
            (new, pk) for pk, old, new in zip(ids, quality, weighed, strict=True) if new < old
        ]
        update_rows(Face, ["quality"], changes)
