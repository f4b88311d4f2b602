from django.urls import reverse

from photoapp.library.renditions import preview, thumbnail
from tests.library.archives import photo_at


def test_the_thumbnail_stands_in_while_the_drive_is_away(as_member, root, couple):
    photo = photo_at(couple)
    address = reverse("preview", args=[photo.pk])

    away = root.rename(root.with_name("unplugged"))
    stand_in = as_member.get(address)
    assert stand_in.getvalue() == thumbnail(photo).read_bytes()
    assert stand_in["Cache-Control"] == "no-store"

    away.rename(root)
    real = as_member.get(address)
    assert real.getvalue() == preview(photo).read_bytes()
    assert "max-age" in real["Cache-Control"]
