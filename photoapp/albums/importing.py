from photoapp.albums import entries
from photoapp.albums.models import TITLE_LENGTH, Album
from photoapp.base.text import tidy
from photoapp.library.models import Photo


def add_to_album(title: str, photo: Photo) -> None:
    """Put a photo in an album that another program made, whatever it has been renamed to since."""
    if title := tidy(title)[:TITLE_LENGTH]:
        album, _ = Album.objects.get_or_create(imported_as=title, defaults={"title": title})
        entries.append(album, [photo.pk])
