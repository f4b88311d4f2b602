"""The pages that show a collection as rows of tiles."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from photoapp.accounts.access import Request, editors_only
from photoapp.base.errors import Refusal
from photoapp.browse import collections
from photoapp.browse.collections import Collection
from photoapp.browse.details import companions_of
from photoapp.browse.directories import Directory, roots, subdirectories
from photoapp.browse.grid import ids_of, months_of, stretch_of
from photoapp.browse.memories import memories
from photoapp.browse.suggestions import search_address
from photoapp.jobs.tasks import is_importing, waiting
from photoapp.library.models import IMPORT_STAGE, File, Photo
from photoapp.people.private_people import fill_in
from photoapp.uploads.layout import uploaded_by
from photoapp.uploads.receiving import PIECE_BYTES

COMPANIONS = 8
FAULTS_SHOWN = 20


def show_grid(
    request: Request, template: str, collection: Collection, **context: object
) -> HttpResponse:
    stretch = stretch_of(collection, request.user, request.GET)
    return render(request, template, {"collection": collection, "stretch": stretch, **context})


def timeline(request: Request) -> HttpResponse:
    shown = collections.timeline(request.user)
    past = memories(shown.photos, timezone.localdate())
    return show_grid(request, "browse/timeline.html", shown, memories=past, importing=is_importing)


def shelf(request: Request, name: str) -> HttpResponse:
    return show_grid(request, f"browse/{name}.html", collections.named(name, request.user))


@editors_only
def uploads(request: Request) -> HttpResponse:
    theirs = uploaded_by(request.user)
    return show_grid(
        request,
        "browse/uploads.html",
        collections.uploads(request.user),
        waiting=theirs.filter(pk__in=waiting(IMPORT_STAGE)).count(),
        unreadable=theirs.filter(status=File.Status.UNREADABLE).order_by("-pk")[:FAULTS_SHOWN],
        piece_bytes=PIECE_BYTES,
    )


def more(request: Request) -> HttpResponse:
    """The tiles that scrolling brings in."""
    collection = collections.named(request.GET.get("in", ""), request.user)
    return show_grid(request, "browse/_stretch.html", collection)


@never_cache
def ids(request: Request) -> JsonResponse:
    """The photos that a selection takes in beyond the tiles that are loaded."""
    collection = collections.named(request.GET.get("in", ""), request.user)
    try:
        return JsonResponse({"ids": ids_of(collection, request.GET)})
    except Refusal as refusal:
        return JsonResponse({"refused": str(refusal)})


def months(request: Request) -> HttpResponse:
    """The scrubber and the count. They read the whole collection, so no page waits for them."""
    collection = collections.named(request.GET.get("in", ""), request.user)
    found = months_of(collection)
    context = {
        "months": found if collection.order.field == "taken" else [],
        "size": sum(month.size for month in found),
        "first": min((month.day for month in found), default=None),
        "last": max((month.day for month in found), default=None),
    }
    return render(request, "browse/_months.html", context)


def folders(request: Request) -> HttpResponse:
    found = roots(request.user)
    if len(found) == 1:
        return redirect(found[0])
    return render(request, "browse/folders.html", {"folders": _with_covers(found)})


def folder(request: Request, folder_id: int) -> HttpResponse:
    directory = collections.find_directory(folder_id, request.GET.get("path", ""), request.user)
    collection = collections.of_directory(directory, request.user)
    below = _with_covers(subdirectories(directory, request.user))
    return show_grid(request, "browse/folder.html", collection, directory=directory, folders=below)


def _with_covers(directories: list[Directory]) -> list[tuple[Directory, Photo]]:
    covers = Photo.objects.in_bulk([directory.cover_id for directory in directories])
    return [(directory, covers[directory.cover_id]) for directory in directories]


def person(request: Request, person_id: int) -> HttpResponse:
    shown = collections.find_person(person_id, request.user)
    oldest_first = request.GET.get("order") == "oldest"
    collection = collections.of_person(shown, request.user, oldest_first=oldest_first)
    if shown.pk != person_id:
        return redirect(collection.address)
    fill_in([shown], request.user)
    return show_grid(request, "browse/person.html", collection, person=shown)


def companions(request: Request, person_id: int) -> HttpResponse:
    shown = collections.find_person(person_id, request.user)
    closest = companions_of(shown, request.user)[:COMPANIONS]
    fill_in((other for other, _ in closest), request.user)
    rows = [
        (other, together, search_address(f"person:{shown.pk} person:{other.pk}"))
        for other, together in closest
    ]
    return render(request, "browse/_companions.html", {"companions": rows})
