"""A small model of who may see what, and a crawl that holds every visitor's pages against it."""

import io
import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from photoapp.albums.models import Album
from photoapp.library.models import Photo
from photoapp.people.models import Face, Person
from tests.library.archives import snapshot

FAMILY = None
MARKER = re.compile(r"zq[a-z]{2}marker", re.IGNORECASE)  # Too long to turn up in a random token.
# The first face comes twice, which invites a suggestion.
PICTURES = [snapshot(person, backdrop=number) for number, person in enumerate((1, 1, 2, 3))]
PAGES = """
    / /history/ /people/ /people/hidden/ /review/ /albums/ /albums/choices/ /albums/trash/ /links/
    /albums/folders/ /upload/ /search/?q=zq /search/suggestions/?q=zq /people/names/?q=zq /private/
    /admin/folders/ /admin/records/library/file/ /admin/records/library/photo/
    /admin/records/people/person/ /admin/records/people/decision/
"""


def content(picture):
    PICTURES[picture].save(saved := io.BytesIO(), "JPEG", quality=90)
    return saved.getvalue()


def picture_in(jpeg):
    def small(image):
        return np.asarray(image.convert("RGB").resize((12, 8)), int)

    seen = small(Image.open(io.BytesIO(jpeg)))
    return int(np.argmin([np.abs(small(picture) - seen).sum() for picture in PICTURES]))


@dataclass(eq=False)
class Copy:
    """One file. Its name, caption and face tag are marker words of its own."""

    picture: int
    keeper: str | None
    word: str
    path: Path | None = None
    """None for an upload."""
    sender: str | None = None
    words: set[str] = field(default_factory=set)
    is_there: bool = True
    is_certain: bool = True
    """Or else Kindred may take it for a deleted private file that has come back."""


@dataclass
class Model:
    copies: list[Copy] = field(default_factory=list)
    album_keepers: dict[str, str | None] = field(default_factory=dict)
    """By title."""
    said_openly: set[str] = field(default_factory=set)
    """Names that the family has heard, which hiding a photo does not make it forget."""
    words_given: int = 0

    def new_word(self):
        self.words_given += 1
        first, second = divmod(self.words_given, 26)
        return f"zq{chr(97 + first)}{chr(97 + second)}marker"

    def present(self):
        return [copy for copy in self.copies if copy.is_there]

    def pictures_for(self, visitor):
        """A private folder that was emptied looks like an unplugged drive, and keeps its photos."""
        own = {copy.picture for copy in self.copies if copy.keeper == visitor}
        return own | {copy.picture for copy in self.present() if copy.keeper is FAMILY}

    def words_for(self, visitor):
        theirs = (copy for copy in self.copies if copy.keeper in (FAMILY, visitor))
        titles = {
            word for word, keeper in self.album_keepers.items() if keeper in (FAMILY, visitor)
        }
        return titles.union(self.said_openly, *(copy.words for copy in theirs))


def crawl(client, prefix=""):
    """The marker words and the pictures that a visitor is sent. `prefix` is a link's address."""
    photos = list(Photo.objects.values_list("pk", flat=True))
    if prefix:
        pages, each_photo = [prefix], prefix + "{}/"
    else:
        pages, each_photo = PAGES.split(), "/photos/{}/"
        pages += [f"/albums/{album.pk}/" for album in Album.objects.all()]
        named = list(Person.objects.exclude(name="").values_list("pk", flat=True))
        pages += [f"/people/{pk}/" for pk in named]
        if named:  # One of each, because a crawl follows every step of a story.
            tabs = ("growing-up/", "beside/", f"beside/{named[0]}/")
            pages += [f"/people/{named[-1]}/{tab}" for tab in tabs]
    words, pictures, shown = {}, set(), set()
    for pk in photos:
        if (response := client.get(f"{each_photo.format(pk)}thumbnail.jpg")).status_code == 200:
            pictures.add(picture_in(b"".join(response)))
            shown.add(pk)
    for address in pages + [each_photo.format(pk) for pk in photos]:
        words |= dict.fromkeys(map(str.lower, MARKER.findall(client.get(address).text)), address)
    for face in [] if prefix else Face.objects.exclude(photo__in=shown):
        assert client.get(f"/faces/{face.pk}/portrait.jpg").status_code == 404
    return words, pictures
