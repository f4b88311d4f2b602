"""Someone is in a photo once, unless a mirror or a collage shows them again."""

from photoapp.base.errors import Refusal
from photoapp.people.models import Face, Person


class SeenTwice(Exception):
    """Another face in the photo is confirmed as the person, and nothing was changed."""

    def __init__(self, face: Face) -> None:
        self.face = face


def check_once(face: Face, person: Person) -> None:
    theirs = face.photo.faces.filter(person=person).exclude(pk=face.pk)
    if face.origin == Face.Origin.UNSEEN and theirs.exists():
        raise Refusal(f"{person} is already in this photo.")
    seen = theirs.filter(confirmed=True, start=None).exclude(origin=Face.Origin.UNSEEN)
    if face.start is None and (other := seen.select_related("person", "photo").first()):
        raise SeenTwice(other)
