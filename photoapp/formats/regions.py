"""Named faces in XMP: the Metadata Working Group's regions, and Microsoft's."""

import re
from collections.abc import Iterable
from itertools import islice

from . import rdf, text
from .geometry import WHOLE_PICTURE, Box, pair_up
from .tags import Region, number

NO_BOX = Box(0, 0, 0, 0)

Entries = dict[rdf.Element, Region]


def read_regions(xmp: rdf.Element, orientation: int) -> tuple[Region, ...]:
    mwg, microsoft = region_entries(xmp, orientation)
    listed = {region.name for region in mwg.values()}
    return merge(mwg.values(), (face for face in microsoft.values() if face.name not in listed))


def merge(preferred: Iterable[Region], others: Iterable[Region]) -> tuple[Region, ...]:
    """Both lists in one; where both name a face, the first has the say."""
    first, second = list(dict.fromkeys(preferred)), list(dict.fromkeys(others))
    doubled = pair_up([face.box for face in second], [face.box for face in first])
    return (*first, *(face for index, face in enumerate(second) if index not in doubled))


def region_entries(xmp: rdf.Element, orientation: int) -> tuple[Entries, Entries]:
    """The named faces of the MWG list and of Microsoft's, upright, each under its element.

    MWG areas lie on the stored pixels, Microsoft's rectangles on the picture as shown.
    """
    regions = rdf.child(xmp, "mwg-rs:Regions")
    dimensions = rdf.child(regions, "mwg-rs:AppliedToDimensions")
    mwg = _named(
        (entry, rdf.value(entry, "mwg-rs:Name"), _mwg_box(entry, dimensions))
        for entry in rdf.items(regions, "mwg-rs:RegionList")
        if rdf.value(entry, "mwg-rs:Type").lower() in ("face", "")  # No pets or focus points.
    )
    microsoft = _named(
        (entry, rdf.value(entry, "MPReg:PersonDisplayName"), _microsoft_box(entry))
        for entry in _microsoft_list(xmp)
    )
    # A program that writes both lists may give Microsoft's the stored frame too.
    stored_frame = any(
        one.name == other.name and one.box.overlap(other.box) > 0.9
        for one in mwg.values()
        for other in microsoft.values()
    )
    return _turned(mwg, orientation), _turned(microsoft, orientation if stored_frame else 1)


def names_without_a_face(xmp: rdf.Element) -> list[str]:
    """Windows lets a person be tagged without a rectangle."""
    unplaced = (entry for entry in _microsoft_list(xmp) if not _microsoft_box(entry).area)
    return [rdf.value(entry, "MPReg:PersonDisplayName") for entry in unplaced]


def _microsoft_list(xmp: rdf.Element) -> list[rdf.Element]:
    return rdf.items(rdf.child(xmp, "MP:RegionInfo"), "MPRI:Regions")


def _named(entries: Iterable[tuple[rdf.Element, str, Box]]) -> Entries:
    faces = ((entry, Region(text.line(name), box)) for entry, name, box in entries)
    usable = ((entry, face) for entry, face in faces if face.name and face.box.area)
    return dict(islice(usable, text.MAX_LIST))


def _turned(entries: Entries, orientation: int) -> Entries:
    return {entry: Region(name, box.turned(orientation)) for entry, (name, box) in entries.items()}


def _mwg_box(entry: rdf.Element, dimensions: rdf.Element | None) -> Box:
    area = rdf.child(entry, "mwg-rs:Area")
    x, y, w, h = (number(rdf.value(area, f"stArea:{field}")) for field in "xywh")
    if rdf.value(area, "stArea:unit") == "pixel" and max(w, h) > 1:
        width, height = (number(rdf.value(dimensions, f"stDim:{field}")) for field in "wh")
        if not (width and height):
            return NO_BOX
        x, y, w, h = x / width, y / height, w / width, h / height
    return _clipped(Box(x - w / 2, y - h / 2, w, h))


def _microsoft_box(entry: rdf.Element) -> Box:
    rectangle = rdf.value(entry, "MPReg:Rectangle")
    # Seven commas: written in a language whose decimal mark is the comma.
    parts = re.split(r",\s+" if rectangle.count(",") > 3 else ",", rectangle)
    return _clipped(Box(*map(number, parts))) if len(parts) == 4 else NO_BOX


def _clipped(box: Box) -> Box:
    return box.intersection(WHOLE_PICTURE) if all(abs(side) < 2 for side in box) else NO_BOX
