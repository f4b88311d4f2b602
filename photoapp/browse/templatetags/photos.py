import math

from django import template
from django.urls import reverse

from photoapp.browse.suggestions import search_address
from photoapp.library.models import Photo
from photoapp.library.originals import present_files
from photoapp.library.renditions import rendition_path
from photoapp.search.terms import chosen

register = template.Library()

SHAPES = ((9, 16), (2, 3), (3, 4), (5, 6), (1, 1), (6, 5), (4, 3), (3, 2), (16, 9), (9, 4), (3, 1))
"""Those that tiles.css knows, so that rows are laid out before any script or picture has come."""


@register.filter
def shape(photo: Photo) -> str:
    ratio = photo.width / photo.height
    return "{}:{}".format(*min(SHAPES, key=lambda s: abs(math.log(ratio * s[1] / s[0]))))


@register.filter
def thumbnail_url(photo: Photo) -> str:
    return f"{reverse('thumbnail', args=[photo.pk])}?v={photo.version}"


@register.filter
def preview_url(photo: Photo) -> str:
    return f"{reverse('preview', args=[photo.pk])}?v={photo.version}"


@register.filter
def search_for(text: str, prefix: str) -> str:
    return search_address(chosen(prefix, text))


@register.filter
def is_out_of_reach(photo: Photo) -> bool:
    """Whether showing it takes a file that cannot be read. A made preview wakes no drive."""
    needs_file = photo.kind == "video" or not rendition_path(photo, "preview").exists()
    return needs_file and not present_files(photo)
