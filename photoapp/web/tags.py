import math
from datetime import timedelta

from django import template
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

register = template.Library()


@register.simple_tag
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
def named(label: str, key: str = "") -> str:
    """Attributes for a control that shows only an icon: its name, and the key that presses it."""
    hint = f"{label} ({key.removeprefix('Arrow').capitalize()})" if key else label
    return format_html('aria-label="{}" title="{}" data-key="{}"', label, hint, key)


@register.filter
def counted(number: int, nouns: str) -> str:
    """`3|counted:"photo"` is "3 photos"; `1|counted:"person,people"` is "1 person"."""
    singular, _, plural = nouns.partition(",")
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


@register.filter
def roughly(span: timedelta) -> str:
    seconds = span.total_seconds()
    if seconds < 55:
        return counted(math.ceil(seconds / 5) * 5, "second")
    if seconds < 90 * 60:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, view: str, label: str, symbol: str) -> str:
    address, here = reverse(view), context["request"].path
    current = here == address or (address != "/" and here.startswith(address))
    link = '<a href="{}" aria-current="{}">{}<span>{}</span></a>'
    return format_html(link, address, "page" if current else "false", icon(symbol), label)


@register.simple_tag
def in_place() -> str:
    """Attributes for a form whose result replaces the page's content without moving the view."""
    return mark_safe(
        'hx-boost="true" hx-target="#main" hx-select="#main" hx-select-oob="#toasts:innerHTML" '
        'hx-swap="outerHTML show:none" hx-replace-url="true" hx-sync="this:drop" hx-disinherit="*"'
    )


@register.simple_tag(takes_context=True)
def return_here(context: template.RequestContext) -> str:
    """The hidden fields of a form whose view ends with `go_back`."""
    request = context["request"]
    here = request.POST.get("next", request.get_full_path())
    return format_html('{}<input type="hidden" name="next" value="{}">', csrf_input(request), here)
