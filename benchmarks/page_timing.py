"""The pages that are measured, asked for in the process that holds their library."""

import time
from dataclasses import dataclass
from functools import cache

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.made_up_library import Landmarks
from photoapp.accounts.models import Member
from photoapp.browse.suggestions import search_address

SEARCHES = (
    "Anna and Grandpa",
    "Anna or Grandpa 2003",
    "Anna without Grandpa",
    "Anna age 20",
    "Cousin",
    "zurich",
    "beach in Portugal",
    "Not amused",
    "trip in Portugal",
    "June",
    "IMG_000500",
    "nothing",
)


@dataclass
class Timing:
    seconds: float
    """Of processor time, the database's included, so that other programs do not count."""
    queries: int
    tiles: int


def addresses(library: Landmarks) -> dict[str, str]:
    photo = f"/photos/{library.middle_photo}/"
    return {
        "Timeline": "/",
        "Timeline in 2012": "/?at=20120601000000-0",
        "Timeline in 2001": "/?at=20010601000000-0",
        "Person in 40% of photos": f"/people/{library.anna}/",
        "Person in the oldest 20%": f"/people/{library.grandpa}/",
        "Person in 150 photos": f"/people/{library.cousin}/",
        "Person, oldest first": f"/people/{library.anna}/?order=oldest",
        "Growing up, in 40% of photos": f"/people/{library.anna}/growing-up/",
        "Same age, in 150 photos and 20%": f"/people/{library.cousin}/beside/{library.grandpa}/",
        "Album of 150": f"/albums/{library.small_album}/",
        "Album of 20%": f"/albums/{library.large_album}/",
        **{f"Search: {text}": search_address(text) for text in SEARCHES},
        "Suggestions": "/search/suggestions/?q=an",
        "Viewer": photo,
        "Viewer within a person": f"{photo}?in=person:{library.anna}",
        "List of albums": "/albums/",
        "Folders": f"/albums/folders/{library.folder}/",
        "Scrubber, after the page": "/photos/months/",
        "Companions, after the page": f"/people/{library.anna}/companions/",
    }


def visit(client: Client, address: str) -> Timing:
    with CaptureQueriesContext(connection) as queries:
        start = time.process_time()
        response = client.get(address)
        seconds = time.process_time() - start
    if response.status_code != 200:
        raise RuntimeError(f"{address} answered {response.status_code}")
    return Timing(seconds, len(queries), response.content.count(b'class="tile"'))


@cache
def logged_in() -> Client:
    client = Client()
    client.force_login(Member.objects.get_or_create(username="Mum")[0])
    return client


def visit_as_member(address: str) -> Timing:
    return visit(logged_in(), address)
