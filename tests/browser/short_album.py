"""An album of four portraits with a link to it, and an invitation."""

from pathlib import Path

from photoapp.accounts.models import Invitation
from photoapp.library.models import Photo
from photoapp.sharing.models import ShareLink
from tests.browse.browsing import make_album
from tests.making import copy_faces, import_folder

INVITATION, LINK = "1" * 32, "2" * 32


def prepare(mum):
    import_folder(copy_faces(Path("drive/photos").absolute(), people=(2,), pictures=(1, 2, 3, 4)))
    album = make_album(Photo.objects.order_by("name"), creator=mum, order="arranged")
    ShareLink.objects.create(creator=mum, album=album, token=LINK)
    Invitation.objects.create(sender=mum, name="Aunt", token=INVITATION)
