"""Writing names into a picture's XMP sidecar, and changing nothing else in it."""

import os
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path

from lxml import etree

from photoapp.base.disk import draft
from photoapp.base.errors import Unreadable

from . import rdf, text
from .blocks import find_blocks
from .geometry import INVERSE, pair_up, swaps_sides
from .regions import Entries, region_entries
from .sidecars import read_sidecar, sidecars_in
from .tags import Region

EMPTY_SIDECAR = (
    f'<x:xmpmeta xmlns:x="{rdf.NAMESPACES["x"]}" x:xmptk="Kindred">\n'
    f'<rdf:RDF xmlns:rdf="{rdf.NAMESPACES["rdf"]}">\n</rdf:RDF>\n</x:xmpmeta>'
).encode()
STRUCTURE = {"rdf:parseType": "Resource"}


def write_names(picture: Path, data: bytes, faces: Sequence[Region], size: tuple[int, int]) -> bool:
    """Makes the sidecar agree with `faces`, and says whether it had to change.

    `data` is the picture's content. Boxes and `size` are upright. A face with an empty name
    takes the sidecar's name off it. A sidecar that cannot be read is left as it is.
    """
    try:
        sidecar = picture.with_name(sidecars_in(picture.parent).xmp_to_write(picture.name))
        if sidecar.is_symlink() or (sidecar.exists() and not os.access(sidecar, os.W_OK)):
            raise Unreadable(f"{sidecar.name} is a link, or is write-protected.")
        xmp = _open(sidecar)
        before = _serialised(xmp)
        _update(xmp, faces, size, find_blocks(data).orientation)
        if changed := (after := _serialised(xmp)) != before:
            _replace(sidecar, after)
    except OSError as error:
        raise Unreadable(f"The sidecar cannot be written: {error.strerror}.") from error
    return changed


def _open(sidecar: Path) -> rdf.Element:
    try:
        return rdf.parse((sidecar.exists() and read_sidecar(sidecar)) or EMPTY_SIDECAR)
    except Unreadable as error:
        raise Unreadable(f"{sidecar.name} was left as it is. {error}") from error


def _serialised(xmp: rdf.Element) -> bytes:
    return etree.tostring(xmp.getroottree(), encoding="utf-8") + b"\n"


def _update(
    xmp: rdf.Element, faces: Sequence[Region], size: tuple[int, int], orientation: int
) -> None:
    faces = [Region(text.line(name), box) for name, box in faces]
    mwg, microsoft = region_entries(xmp, orientation)
    _remove_outdated(microsoft, faces)
    present = _remove_outdated(mwg, faces)
    for face in faces:
        if face.name and face not in present:
            regions = _region_list(xmp, size[::-1] if swaps_sides(orientation) else size)
            x, y, w, h = face.box.turned(INVERSE[orientation])
            area = {"x": x + w / 2, "y": y + h / 2, "w": w, "h": h}
            entry = _add(regions, "rdf:li", STRUCTURE)
            _add(entry, "mwg-rs:Name").text = face.name
            _add(entry, "mwg-rs:Type").text = "Face"
            fields = {f"stArea:{field}": f"{value:.6f}" for field, value in area.items()}
            _add(entry, "mwg-rs:Area", fields | {"stArea:unit": "normalized"})


def _remove_outdated(entries: Entries, faces: Sequence[Region]) -> list[Region]:
    """Removes entries that give one of the faces another name. Returns the faces already right."""
    elements = list(entries)
    right = []
    pairs = pair_up([face.box for face in faces], [face.box for face in entries.values()])
    for face, element in ((faces[i], elements[j]) for i, j in pairs.items()):
        if entries[element].name == face.name:
            right.append(face)
        else:
            element.getparent().remove(element)
    return right


def _region_list(xmp: rdf.Element, stored_size: tuple[int, int]) -> rdf.Element:
    if (regions := rdf.child(xmp, "mwg-rs:Regions")) is None:
        # Every description in a packet must be about the same thing.
        description = _add(xmp, "rdf:Description", {"rdf:about": rdf.value(xmp, "rdf:about")})
        regions = _add(description, "mwg-rs:Regions", STRUCTURE)
        width, height = map(str, stored_size)
        dimensions = {"stDim:w": width, "stDim:h": height, "stDim:unit": "pixel"}
        _add(regions, "mwg-rs:AppliedToDimensions", dimensions)
    if (array := rdf.child(regions, "mwg-rs:RegionList")) is None:
        nested = regions.find(rdf.qualified("rdf:Description"))
        array = _add(regions if nested is None else nested, "mwg-rs:RegionList")
    bag = array.find("*")
    return _add(array, "rdf:Bag") if bag is None else bag


def _add(parent: rdf.Element, name: str, fields: dict[str, str] | None = None) -> rdf.Element:
    fields = fields or {}
    prefixes = (key.split(":")[0] for key in (name, *fields))
    element = etree.SubElement(
        parent,
        rdf.qualified(name),
        {rdf.qualified(key): value for key, value in fields.items()},
        nsmap={prefix: rdf.NAMESPACES[prefix] for prefix in prefixes},
    )
    element.tail = "\n"
    return element


def _replace(sidecar: Path, content: bytes) -> None:
    """All or nothing: a full disk or a power cut leaves the old sidecar whole."""
    with draft(sidecar.with_name(f".kindred-{secrets.token_hex(8)}.tmp")) as new:
        with new.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if sidecar.exists():
            shutil.copymode(sidecar, new)
        new.replace(sidecar)
