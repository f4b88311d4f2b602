from photoapp.accounts.models import Member
from photoapp.albums import entries
from photoapp.albums.models import TITLE_LENGTH, Album
from photoapp.base.text import tidy
from photoapp.library.models import Photo


def add_to_album(title: str, photo: Photo, owner: Member | None) -> None:
    """Put a photo in an album that another program made, whatever it has been renamed to since.

    It is the owner's own album of that title, or with no owner the family's. A photo that someone
    took out of it stays out.
    """
    if title := tidy(title)[:TITLE_LENGTH]:
        album, _ = Album.objects.get_or_create(
            {"title": title, "private": owner is not None}, imported_as=title, creator=owner
        )
        if not album.entries.filter(photo=photo).exists():
            entries.append(album, [photo.pk])
