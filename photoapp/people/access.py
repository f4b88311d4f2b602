"""Which faces, people and decisions someone may see. It follows from which photos they may see."""

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce

from photoapp.accounts.models import Member
from photoapp.library.access import in_family_library, meant_for, visible_to
from photoapp.people.models import Constraint, Decision, Edit, Face, Person
from photoapp.people.models.person import People


def visible_faces(member: Member) -> QuerySet[Face]:
    return _faces(visible_to(member, "photo__"))


def family_faces() -> QuerySet[Face]:
    """The faces that everyone sees. Only these are counted, asked about or used as covers."""
    return _faces(in_family_library("photo__"))


def ungrouped_faces() -> QuerySet[Face]:
    """The clearest first."""
    loose = family_faces().filter(person=None, confirmed=False, dismissed=False)
    return loose.order_by("-quality", "pk")


def visible_people(member: Member) -> People:
    """Everyone but those who are known only from someone else's private photos."""
    return Person.objects.filter(_is_known_to(member))


def _is_known_to(member: Member) -> Q:
    in_their_photos = Face.objects.filter(
        meant_for(member, "photo__"), person=Coalesce(OuterRef("merged_into"), OuterRef("pk"))
    )
    return (
        Q(size__gt=0)
        | Q(merged_into__size__gt=0)
        | Q(name="", merged_into=None)
        | Exists(in_their_photos)
        | Exists(Edit.objects.filter(person=OuterRef("pk"), decision__member=member))
    )


def visible_decisions(member: Member) -> QuerySet[Decision]:
    """Newest first. Someone else's is left out if it concerns only what may not be seen."""
    statements = Constraint.objects.filter(decision=OuterRef("pk"))
    about_faces = statements.filter(face__isnull=False)
    unseen = Person.objects.filter(name_key__gt="", size=0).exclude(_is_known_to(member))
    decisions = Decision.objects.filter(
        Q(member=member)
        | (Exists(about_faces.filter(visible_to(member, "face__photo__"))) | ~Exists(about_faces))
        & ~Exists(statements.filter(Q(person__in=unseen) | Q(other__in=unseen)))
        & ~Exists(Edit.objects.filter(decision=OuterRef("pk"), person__in=unseen))
    )
    return decisions.select_related("member", "undone_by").order_by("-pk")


def history_with_faces(member: Member, most: int) -> QuerySet[Decision]:
    """The visible decisions, each with its first few statements about visible faces as `shown`."""
    statements = Constraint.objects.filter(visible_to(member, "face__photo__")).order_by("pk")
    first_few = Prefetch("constraints", statements.select_related("face__photo")[:most], "shown")
    return visible_decisions(member).prefetch_related(first_few)


def _faces(of_photos: Q) -> QuerySet[Face]:
    return Face.objects.filter(of_photos).select_related("photo").defer("vector")
