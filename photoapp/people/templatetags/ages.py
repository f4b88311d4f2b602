"""The parts of pages that tell of ages."""

from collections.abc import Iterable
from typing import Any

from django import template

from photoapp.people.ages import age_in, birth_of
from photoapp.people.models import Person

register = template.Library()
register.filter("age_of", age_in)


@register.inclusion_tag("people/_ask_for_births.html", takes_context=True)
def ask_for_births(context: template.RequestContext, people: Iterable[Person]) -> dict[str, Any]:
    """A notice for each whose birth is unknown or a guess, with a field for the date."""
    births = {person: birth_of(person) for person in people}
    wanted = [(person, birth) for person, birth in births.items() if not birth or birth.is_guess]
    return {"wanted": wanted, "user": context["user"], "request": context["request"]}
