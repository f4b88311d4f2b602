from django import template
from django.conf import settings
from django.http.request import split_domain_port

register = template.Library()

THIS_COMPUTER = {"localhost", "127.0.0.1", "[::1]"}


@register.inclusion_tag("accounts/_link.html", takes_context=True)
def link_to_send(context: template.RequestContext, path: str, label: str) -> dict[str, object]:
    """A whole address, with a button that copies it."""
    request = context["request"]
    host, _ = split_domain_port(request.get_host())
    return {
        "address": request.build_absolute_uri(settings.PUBLIC_URL + path),
        "label": label,
        "is_local": not settings.PUBLIC_URL and host in THIS_COMPUTER,
    }
