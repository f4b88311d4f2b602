"""Named faces in XMP: the Metadata Working Group's regions, and Microsoft's."""

import re
from collections.abc import Iterable

from . import rdf, text
from .geometry import SAME_FACE, WHOLE_PICTURE, Box
from .tags import Region, number

NO_BOX = Box(0, 0, 0, 0)


def read_regions(xmp: rdf.Element, orientation: int) -> tuple[Region, ...]:
    """MWG areas lie on the stored pixels, Microsoft's rectangles on the picture as shown."""
    mwg = [region for _, region in mwg_entries(xmp)]
    microsoft = [region for _, region in microsoft_entries(xmp)]
    # Programs that write both lists, like digiKam, may give Microsoft's the stored frame too.
    stored_frame = any(
        one.name == other.name and one.box.overlap(other.box) > 0.9
        for one in mwg
        for other in microsoft
    )
    listed = {region.name for region in mwg}
    extra = [region for region in microsoft if region.name not in listed]
    return distinct(
        [Region(name, box.turned(orientation)) for name, box in mwg]
        + [Region(name, box.turned(orientation if stored_frame else 1)) for name, box in extra]
    )


def distinct(regions: Iterable[Region]) -> tuple[Region, ...]:
    """One region for each face; where several name it, the first counts."""
    kept: list[Region] = []
    for region in regions:
        if not any(same_face(region, other) for other in kept):
            kept.append(region)
    return tuple(kept)


def same_face(one: Region, other: Region) -> bool:
    # Cheek to cheek, two people's boxes overlap a good deal.
    least = SAME_FACE if one.name.casefold() == other.name.casefold() else 0.5
    return one.box.overlap(other.box) >= least


def mwg_entries(xmp: rdf.Element) -> list[tuple[rdf.Element, Region]]:
    """Each named face and its element, leaving out pets, focus points and bar codes."""
    regions = rdf.child(xmp, "mwg-rs:Regions")
    dimensions = rdf.child(regions, "mwg-rs:AppliedToDimensions")
    return _usable(
        (entry, rdf.value(entry, "mwg-rs:Name"), _mwg_box(entry, dimensions))
        for entry in rdf.items(regions, "mwg-rs:RegionList")
        if rdf.value(entry, "mwg-rs:Type").lower() in ("face", "")
    )


def microsoft_entries(xmp: rdf.Element) -> list[tuple[rdf.Element, Region]]:
    return _usable(
        (entry, rdf.value(entry, "MPReg:PersonDisplayName"), _microsoft_box(entry))
        for entry in _microsoft_list(xmp)
    )


def names_without_a_face(xmp: rdf.Element) -> list[str]:
    """Windows lets a person be tagged without a rectangle."""
    unplaced = (entry for entry in _microsoft_list(xmp) if not _microsoft_box(entry).area)
    return [rdf.value(entry, "MPReg:PersonDisplayName") for entry in unplaced]


def _microsoft_list(xmp: rdf.Element) -> list[rdf.Element]:
    return rdf.items(rdf.child(xmp, "MP:RegionInfo"), "MPRI:Regions")


def _usable(entries: Iterable[tuple[rdf.Element, str, Box]]) -> list[tuple[rdf.Element, Region]]:
    regions = ((entry, Region(text.line(name), box)) for entry, name, box in entries)
    return [(entry, face) for entry, face in regions if face.name and face.box.area][
        : text.MAX_LIST
    ]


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
