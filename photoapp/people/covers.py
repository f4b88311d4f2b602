"""Which face stands for someone."""

from django.db.models import Case, F, FloatField, OuterRef, Q, Subquery, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import In

from photoapp.library.access import in_family_library
from photoapp.library.dated import dated, month_taken, year_taken
from photoapp.library.models import Photo
from photoapp.library.paging import NEWEST_FIRST
from photoapp.people.models import Face

CLEAR = Q(quality__gte=0.5)
"""The faces that make a good portrait."""
QUALITY_A_YEAR = 0.1
"""How much less clear a portrait may be for each year by which it is more recent."""
CONFIRMED_YEARS = 5
"""A suggestion must be this much more recent to replace a face that someone vouched for."""
MANY_PHOTOS = 2000
"""Of someone who is in more, weighing every face would slow each answer."""
SHORTLIST = 300


def portrait_among(faces: Q) -> Coalesce:
    """For a person's row: the chosen cover, or else the face of the greatest merit."""
    seen = Face.objects.filter(faces, person=OuterRef("pk")).exclude(origin=Face.Origin.UNSEEN)
    best = seen.order_by(_merit().desc(), "pk").values("pk")
    return Coalesce(
        Subquery(seen.filter(pk=OuterRef("cover")).values("pk")),
        # An unnamed group is answered about by its portrait, so a confirmed face must stand for it.
        Case(When(name="", then=Subquery(best.filter(confirmed=True)[:1]))),
        Subquery(best[:1]),
    )


def shortlist(person_id: int) -> Q:
    """Their faces that stand a chance: the confirmed, and those in their latest photos."""
    theirs = Face.objects.filter(person=person_id).values("photo")
    # Adding zero makes the database walk the library in date order, and not sort their photos.
    photos = Photo.objects.filter(in_family_library(), In(F("pk") + 0, theirs))
    ids = NEWEST_FIRST.sort(photos).values_list("pk", flat=True)
    return Q(confirmed=True) | Q(photo__in=list(ids.filter(dated())[:SHORTLIST] or ids[:SHORTLIST]))


def _merit() -> Case:
    """Highest for the clear and recent. Of the rest, the confirmed come first, then the clearest.

    Faces are weighed against each other and not against today, so a cover never goes stale.
    """
    confirmed = Case(When(confirmed=True, then=1), default=0)
    years = year_taken("photo__") + month_taken("photo__") / 12.0 + CONFIRMED_YEARS * confirmed
    return Case(
        When(CLEAR & dated("photo__"), then=F("quality") + QUALITY_A_YEAR * years),
        default=F("quality") + 2 * confirmed,
        output_field=FloatField(),
    )
