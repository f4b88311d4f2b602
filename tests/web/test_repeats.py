import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test import Client
from lxml import html

from photoapp.accounts.models import Invitation, Member
from photoapp.albums.models import Album, Favourite
from photoapp.sharing.models import ShareLink
from photoapp.web.repeats import AnswerRepeats
from tests.browse.browsing import make_album, make_photos, said

PASSWORD = "a long family secret"
SESSION = "kindred_session"


def draw_form(client, address):
    """The token of a form on that page."""
    page = html.fromstring(client.get(address).text)
    return {"csrfmiddlewaretoken": page.xpath("//*[@name='csrfmiddlewaretoken']/@value")[-1]}


def browser_with(cookies):
    client = Client(enforce_csrf_checks=True)
    client.cookies = deepcopy(cookies)
    return client


@pytest.fixture
def joined(as_admin):
    """A link that was used, the fields that were sent to it, and the cookies before and after."""
    link = Invitation.objects.create(sender=as_admin.user, name="Aunt").get_absolute_url()
    aunt = Client(enforce_csrf_checks=True)
    fields = draw_form(aunt, link) | {"username": "Aunt"}
    fields |= {"password1": PASSWORD, "password2": PASSWORD}
    before = deepcopy(aunt.cookies)
    aunt.post(link, fields)
    return link, fields, before, aunt.cookies


def test_joining_twice_logs_in_whether_or_not_the_first_answer_arrived(joined):
    link, fields, *jars = joined
    for cookies in jars:
        landed = browser_with(cookies).post(link, fields, follow=True)
        assert (landed.status_code, landed.wsgi_request.user.username) == (200, "Aunt")


def test_nobody_else_is_given_the_answer(joined, as_member):
    link, fields, before, _ = joined
    stranger = Client()
    draw_form(stranger, "/login/")
    same_browser_other_login = deepcopy(before)
    same_browser_other_login[SESSION] = as_member.cookies[SESSION].value

    for cookies, sent in (
        (Client().cookies, fields),
        (stranger.cookies, fields),
        (same_browser_other_login, fields),
        (before, fields | {"password1": "a guess", "password2": "a guess"}),
    ):
        assert SESSION not in browser_with(cookies).post(link, sent).cookies


def test_a_repeat_does_not_bring_back_a_login_that_has_ended(joined):
    link, fields, before, after = joined
    browser_with(after).logout()

    landed = browser_with(before).post(link, fields, follow=True)

    assert not landed.wsgi_request.user.is_authenticated


def test_making_a_link_twice_makes_one_and_a_new_page_makes_another(as_member):
    address = f"/albums/{make_album().pk}/share/"
    for count in (1, 2):
        fields = draw_form(as_member, address) | {"title": "Summer"}
        for _ in range(2):
            page = html.fromstring(as_member.post(address, fields, follow=True).text)
            assert (said(page), ShareLink.objects.count()) == ("The link is ready to send.", count)


def test_one_form_can_go_back_and_forth(as_member):
    fields = draw_form(as_member, "/albums/") | {"photos": make_photos("a")[0].pk}
    for action in ("favourite", "unfavourite", "favourite"):
        as_member.post("/photos/change/", fields | {"action": action})
        assert Favourite.objects.exists() == (action == "favourite")


def test_a_refused_form_can_be_sent_again(as_member):
    album = make_album(deleted=True)
    fields = {"action": "add", "album": album.pk, "photos": make_photos("a")[0].pk}
    fields |= draw_form(as_member, "/albums/")
    as_member.post("/photos/change/", fields)
    Album.objects.update(deleted=False)

    as_member.post("/photos/change/", fields)

    assert album.entries.count() == 1


def test_so_can_one_that_was_shown_its_errors(as_admin):
    namesake = Member.objects.create(username="Aunt")
    fields = draw_form(as_admin, "/admin/family/") | {"name": "Aunt", "role": "member"}
    assert "already has an account" in as_admin.post("/admin/family/", fields).text
    namesake.delete()

    as_admin.post("/admin/family/", fields)

    assert Invitation.objects.count() == 1


class CountingView:
    def __init__(self, settings, tmp_path, rf, meanwhile=lambda: None):
        settings.HOME = tmp_path
        self.rf, self.meanwhile, self.received = rf, meanwhile, []

    def __call__(self, request):
        self.received.append(request.FILES["file"].read())
        self.meanwhile()
        return HttpResponse(status=204)

    def send(self, content):
        fields = {"csrfmiddlewaretoken": "t" * 64, "file": SimpleUploadedFile("a.jpg", content)}
        return AnswerRepeats(self)(self.rf.post("/", fields)).status_code


def test_the_next_file_is_no_repeat(settings, tmp_path, rf):
    view = CountingView(settings, tmp_path, rf)
    for content in (b"one", b"one", b"two"):
        view.send(content)
    assert view.received == [b"one", b"two"]


def test_of_two_at_the_same_moment_one_acts(settings, tmp_path, rf):
    # A second caller would let the first go on at once.
    company = threading.Semaphore(0)

    def linger():
        company.release() if len(view.received) > 1 else company.acquire(timeout=0.3)

    view = CountingView(settings, tmp_path, rf, linger)
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(view.send, [b"one"] * 4)) == [204] * 4
    assert view.received == [b"one"]
