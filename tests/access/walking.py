"""Every address that Kindred has, and every page that a visitor can reach from them."""

import re
from contextlib import contextmanager
from urllib.parse import urljoin

import lxml.html
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.access.rules import QUERIES

LINKS = "//@href | //@src | //@poster | //@hx-get"


def routes(patterns=None, namespace="", outer=()):
    """The name of each URL pattern, and the names of its parameters."""
    for entry in patterns or get_resolver().url_patterns:
        parameters = (*outer, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, inner, parameters)
        else:
            yield f"{namespace}{entry.name}", parameters


def addresses(arguments):
    """Each named address, about the things that `arguments` gives: by parameter, or as `name.it`."""
    for name, parameters in routes():
        if name != "admin:None":
            values = {key: arguments.get(f"{name}.{key}") or arguments[key] for key in parameters}
            yield name, f"{reverse(name, kwargs=values)}?{QUERIES.get(name, '')}".rstrip("?")


@contextmanager
def leaving_no_trace():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def is_page(response):
    return response.get("Content-Type", "").startswith("text/html") and response.content.strip()


def crawl(client, starts):
    """The response to each of these addresses, and to each that their pages lead to."""
    found, ahead = {}, list(starts)
    while ahead:
        if (address := ahead.pop()) in found:
            continue
        found[address] = response = client.get(address)
        if is_page(response):
            links = lxml.html.fromstring(response.text).xpath(LINKS)
            ahead += filter(_leads_on, (urljoin(address, link).split("#")[0] for link in links))
    return found


def _leads_on(address):
    # The records can be sorted and filtered in endless ways.
    return re.match(r"/(?!static/|admin/records/.*\?)", address)
