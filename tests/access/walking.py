"""Every address that Kindred has, and every page that a visitor can reach from them."""

import re
from collections import Counter
from contextlib import contextmanager
from urllib.parse import urljoin

import lxml.html
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.access.rules import QUERIES

LINKS = "//@href | //@src | //@poster | //@hx-get"
# The records can be sorted and filtered in endless ways, and their histories are empty.
FOLLOWED = re.compile(r"/(?!static/|admin/records/.*(\?|/history/))")
OF_EACH_KIND = 2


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
    """Each named address. `arguments` has values by "parameter", or by "name.parameter"."""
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
    """The response to each of these addresses, and to a few of each kind that their pages hold."""
    found, kinds = {}, Counter()
    ahead = list(dict.fromkeys(starts))
    for address in ahead:
        found[address] = response = get(client, address)
        for link in lxml.html.fromstring(response.text).xpath(LINKS) if is_page(response) else ():
            onward = urljoin(address, link).partition("#")[0]
            kind = re.sub(r"\d+|=[^&:]*", "", onward)
            if FOLLOWED.match(onward) and onward not in ahead and kinds[kind] < OF_EACH_KIND:
                kinds[kind] += 1
                ahead.append(onward)
    return found


def get(client, address):
    response = client.get(address)
    client.cookies.pop("messages", None)
    return response
