"""Which faces and decisions someone may see. It follows from which photos they may see."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from photoapp.accounts.models import Member
from photoapp.library.access import in_family_library, visible_to
from photoapp.people.models import Constraint, Decision, Face


def visible_faces(member: Member) -> QuerySet[Face]:
    return _faces(visible_to(member, "photo__"))


def family_faces() -> QuerySet[Face]:
    """The faces that everyone sees. Only these are counted, asked about or used as covers."""
    return _faces(in_family_library("photo__"))


def visible_decisions(member: Member) -> QuerySet[Decision]:
    """Newest first. Someone else's decision is left out if none of its faces may be seen."""
    about_faces = Constraint.objects.filter(decision=OuterRef("pk"), face__isnull=False)
    about_visible = about_faces.filter(visible_to(member, "face__photo__"))
    decisions = Decision.objects.filter(
        Q(member=member) | Exists(about_visible) | ~Exists(about_faces)
    )
    return decisions.select_related("member", "undone_by").defer("moves").order_by("-pk")


def _faces(of_photos: Q) -> QuerySet[Face]:
    return Face.objects.filter(of_photos).select_related("photo").defer("vector")
