"""Every form on every page, sent twice."""

import re
from copy import deepcopy
from urllib.parse import urlencode, urljoin, urlsplit

import lxml.html
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from photoapp.web.responses import Refused
from tests.access.test_ranks import FORM
from tests.access.walking import addresses, crawl, is_page, leaving_no_trace

PASSWORD = "a long family secret"
TYPED = dict.fromkeys(["password", "password1", "password2"], PASSWORD) | {
    "old_password": PASSWORD,
    "new_password1": "and another one",
    "new_password2": "and another one",
    "name": "Aunt",
    "title": "Summer",
}


def sendings(address, page, typed):
    """What each button of the page would post, once its form's empty fields are filled in."""
    for form in page.xpath("//form[@method='post']"):
        fields = [(name, value) for name, value in form.form_values() if value]
        empty = {"photos", *form.xpath(".//input/@name")} - set(dict(fields))
        fields += [(name, typed[name]) for name in empty if name in typed]
        inside = form.xpath(".//button[not(@form or @type='button')]")
        for button in inside + page.xpath("//button[@form=$id]", id=form.get("id", "")):
            target = urljoin(address, button.get("formaction") or form.get("action", ""))
            pressed = [(button.get("name"), button.get("value", ""))] * ("name" in button.attrib)
            yield target, fields + pressed


def forms_of(client, starts, typed):
    """One of each kind, by its view and what its button asks for."""
    pages = {url: one.text for url, one in crawl(client, starts).items() if is_page(one)}
    return {
        (resolve(urlsplit(target).path).view_name, dict(fields).get("action")): (target, fields)
        for url, text in pages.items()
        for target, fields in sendings(url, lxml.html.fromstring(text), typed)
    }


def send(client, cookies, target, fields):
    """The response, and whether the request wrote to the database."""
    client.cookies = deepcopy(cookies)
    with CaptureQueriesContext(connection) as queries:
        response = client.generic("POST", target, urlencode(fields), FORM)
    return response, any(q["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for q in queries)


def outcome(response):
    return response.status_code, response.get("Location"), response.cookies.output()


def test_every_form_acts_once_and_answers_the_same(family):
    starts = [url for _, url in addresses(family.arguments)]
    admin = family.visitors["admin"]
    admin.user.set_password(PASSWORD)
    admin.user.save()
    admin.force_login(admin.user)
    typed = TYPED | {"username": admin.user.username, "photos": family.arguments["photo_id"]}
    acted, faults = set(), []

    for client in (family.visitors["anonymous"], admin):
        forms, cookies = forms_of(client, starts, typed), client.cookies
        for (name, _), (target, fields) in forms.items():
            with leaving_no_trace():
                first, wrote = send(client, cookies, target, fields)
                # A wrong password is counted each time, and a refusal takes its writes back.
                if not wrote or isinstance(first, Refused) or has_errors(first):
                    continue
                acted.add(name)
                # As if the answer was lost, and as if its cookies had arrived.
                for held in (cookies, client.cookies):
                    again, wrote = send(client, held, target, fields)
                    if wrote or outcome(again) != outcome(first):
                        faults.append(name)

    assert faults == []
    assert acted >= {"login", "invitation", "account", "share_album", "change_photos", "answer"}
    assert len(acted) >= 30


def has_errors(response):
    """It shows the form again, or asks back."""
    return is_page(response) and re.search(r'class="(error|ask-back)', response.text)
