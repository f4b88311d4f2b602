"""What is shown of a photo whose drive is unplugged."""

import pytest
from django.test import Client

from photoapp.library.renditions import thumbnail
from photoapp.sharing.models import ShareLink
from tests.browse.browsing import make_album, page_of, read
from tests.library.archives import photo_at

TOLD = "This photo cannot be reached just now"


@pytest.fixture
def photo(couple):
    return photo_at(couple)


@pytest.fixture
def link(as_member, photo):
    album = make_album([photo])
    made = ShareLink.objects.create(creator=as_member.user, album=album, gives_originals=True)
    return made.get_absolute_url()


def unplug(root):
    return root.rename(root.with_name("unplugged"))


def test_a_visitor_gets_a_small_copy_that_is_not_kept(root, photo, link):
    unplug(root)

    stand_in = Client().get(f"{link}{photo.pk}/preview.jpg")

    assert stand_in.getvalue() == thumbnail(photo).read_bytes()
    assert "no-store" in stand_in["Cache-Control"]
    assert "ETag" not in stand_in


def test_visitors_and_the_family_are_told_why_while_it_lasts(as_member, root, photo, link):
    def told():
        pages = read(Client(), f"{link}{photo.pk}/"), read(as_member, page_of(photo))
        return [TOLD in page.text_content() for page in pages]

    away = unplug(root)
    assert told() == [True, True]
    away.rename(root)
    assert told() == [False, False]


@pytest.mark.parametrize("download", ["{}/original", "all.zip"])
def test_a_download_that_fails_leads_a_visitor_back_to_the_link(root, photo, link, download):
    unplug(root)

    response = Client().get(link + download.format(photo.pk))

    assert response.status_code == 404
    assert "That is not available just now" in response.text
    assert f'href="{link}"' in response.text
