import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from photoapp.people.models import Face
from photoapp.uploads.privacy import keep_private
from tests.browse.browsing import make_person, make_photos, page_of, read
from tests.making import copy_faces, import_folder


@pytest.fixture
def secret_photos(as_member, root):
    keep_private(copy_faces(root, people=[2], pictures=[1, 2, 3]), as_member.user)
    import_folder(root)
    photos = [face.photo for face in Face.objects.all()]
    Face.objects.all().delete()
    return photos


def people(client, address="/people/"):
    cards = read(client, address).xpath("//*[@class='people']/li")
    return [" ".join(" ".join(card.itertext()).split()) for card in cards]


def pictures(client, address):
    return read(client, address).xpath("//main//img/@src")


def test_someone_in_private_photos_alone_is_there_for_their_owner_alone(
    as_member, as_admin, secret_photos
):
    make_person("Anna", [*make_photos("a"), secret_photos[0]])
    sam = make_person("Sam", secret_photos)
    faces = f"{page_of(sam)}faces/"
    portraits = {face.portrait_url for face in sam.faces.all()}

    assert people(as_member) == ["Sam 3 photos Only for you", "Anna 1 photo"]
    assert pictures(as_member, "/people/")[0] in portraits
    assert set(pictures(as_member, faces)) >= portraits
    for address in (page_of(sam), faces):
        assert "3 photos · only for you" in read(as_member, address).text_content()
    for address in ("/people/names/?q=sam", "/search/suggestions/?q=sam"):
        assert read(as_member, address).xpath("//img/@src")[0] in portraits

    assert people(as_admin) == ["Anna 1 photo"]
    assert as_admin.get(faces).status_code == 404


def test_a_group_without_a_name_shows_nothing_to_anyone_else(as_member, as_admin, secret_photos):
    group = make_person("", secret_photos, confirmed=False)
    assert people(as_member) == ["Unnamed person 3 photos Only for you"]
    assert people(as_admin) == []
    page = as_admin.get(f"{page_of(group)}faces/").text
    assert not any(face.portrait_url in page for face in group.faces.all())


def test_more_of_them_take_no_more_queries(as_member, secret_photos):
    counts = []
    for photo in secret_photos:
        make_person(photo.name, [photo])
        with CaptureQueriesContext(connection) as queries:
            people(as_member)
        counts.append(len(queries))
    assert counts[1] == counts[2]
