from django.db.models import Q, QuerySet

from photoapp.accounts.admin import show_records
from photoapp.accounts.models import Member
from photoapp.library.access import visible_to
from photoapp.people.access import visible_decisions, visible_faces, visible_people
from photoapp.people.models import Constraint, Decision, Edit, Face, Person, Reclustering


def _about_visible_people(member: Member, field: str = "person") -> Q:
    return Q(**{field: None}) | Q(**{f"{field}__in": visible_people(member)})


def _constraints(member: Member) -> QuerySet[Constraint]:
    return Constraint.objects.filter(
        Q(face=None) | visible_to(member, "face__photo__"),
        _about_visible_people(member),
        _about_visible_people(member, "other"),
    )


show_records(
    Person,
    lambda member: visible_people(member).exclude(name="", size=0),
    list_display=["id", "name", "size", "confirmed_size"],
    search_fields=["name"],
    fields=["name", "born", "hidden", "ignored", "merged_into", "size", "confirmed_size"],
)
show_records(
    Face,
    lambda member: visible_faces(member).select_related("person"),
    list_display=["id", "photo", "person", "confirmed", "model", "quality"],
)
show_records(Decision, visible_decisions, list_display=["summary", "member", "made", "undone"])
show_records(
    Constraint, _constraints, list_display=["kind", "face_id", "person_id", "other_id", "decision"]
)
show_records(
    Edit,
    lambda member: Edit.objects.filter(
        _about_visible_people(member), decision__in=visible_decisions(member)
    ),
    list_display=["person", "field", "value", "decision"],
)
show_records(
    Reclustering,
    lambda member: Reclustering.objects.filter(_about_visible_people(member)),
    list_display=["id", "method", "state"],
    exclude=["face_count", "move_count"],
)
