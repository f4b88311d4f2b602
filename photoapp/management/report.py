from photoapp.library.access import in_family_library
from photoapp.library.models import Photo
from photoapp.people.models import Face, Person
from photoapp.web.tags import counted


def describe_library() -> str:
    photos = Photo.objects.filter(in_family_library()).count()
    faces = Face.objects.filter(in_family_library("photo__"), dismissed=False).count()
    people = Person.objects.filter(size__gt=0)
    return (
        f"{counted(photos, 'photo')}, {counted(faces, 'face')}, "
        f"{counted(people.count(), 'person,people')} ({people.named().count():,} named)."
    )
