"""What the viewer says about a photo beside the picture."""

from dataclasses import dataclass
from pathlib import Path

from photoapp.accounts.models import Member
from photoapp.browse.ages import age_on
from photoapp.browse.folders import Directory, present_files
from photoapp.library.fields import printable
from photoapp.library.models import Photo
from photoapp.people.models import Person
from photoapp.search.models import Label


@dataclass
class Details:
    places: list[str]
    """From the town outwards."""
    people: list[tuple[Person, str]]
    """Each with their age on the day, if it is known."""
    files: list[tuple[Directory, str, int]]
    """Each as its folder, its name and its size."""


def details_of(photo: Photo, member: Member) -> Details:
    labels = dict(photo.labels.exclude(kind=Label.Kind.KEYWORD).values_list("kind", "text"))
    people = Person.objects.named().filter(pk__in=photo.faces.values("person")).order_by("name_key")
    files = present_files(member).filter(photo=photo).select_related("folder").order_by("pk")
    return Details(
        places=list(dict.fromkeys(labels[kind] for kind in Label.Kind.values if kind in labels)),
        people=[(p, age_on(photo.taken.date(), p.born) if p.born else "") for p in people],
        files=[
            (
                Directory(file.folder, Path(file.directory).relative_to(file.folder.path)),
                *(printable(file.name), file.size),
            )
            for file in files
        ],
    )
