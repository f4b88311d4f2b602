"""XMP's syntax. One property can be written as an attribute or an element, under any prefix."""

from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from photoapp.base.errors import Unreadable

Element: TypeAlias = etree._Element

NAMESPACES = {
    "x": "adobe:ns:meta/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "xml": "http://www.w3.org/XML/1998/namespace",
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
    "mwg-rs": "http://www.metadataworkinggroup.com/schemas/regions/",
    "stArea": "http://ns.adobe.com/xmp/sType/Area#",
    "stDim": "http://ns.adobe.com/xap/1.0/sType/Dimensions#",
    "MP": "http://ns.microsoft.com/photo/1.2/",
    "MPRI": "http://ns.microsoft.com/photo/1.2/t/RegionInfo#",
    "MPReg": "http://ns.microsoft.com/photo/1.2/t/Region#",
}


def qualified(name: str) -> str:
    prefix, local = name.split(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"


def parse(packet: bytes) -> Element:
    """The packet's rdf:RDF element. Entities are never expanded and nothing is fetched."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(packet, parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"It is not valid XML: {error.msg}.") from error
    if root.getroottree().docinfo.doctype:
        raise Unreadable("It has a DOCTYPE, which XMP does not allow.")
    if (rdf := next(root.iter(qualified("rdf:RDF")), None)) is None:
        raise Unreadable("It is XML, but holds no XMP.")
    return rdf


def _holders(node: Element | None) -> Iterator[Element]:
    """A structure's fields lie on its element, or on rdf:Description elements inside it."""
    if node is not None:
        yield node
        yield from node.iterchildren(qualified("rdf:Description"))


def child(node: Element | None, name: str) -> Element | None:
    found = (holder.find(qualified(name)) for holder in _holders(node))
    return next((element for element in found if element is not None), None)


def items(node: Element | None, name: str) -> list[Element]:
    """The entries of a Bag, Seq or Alt."""
    array = child(node, name)
    return [] if array is None else array.findall(f"*/{qualified('rdf:li')}")


def values(node: Element | None, name: str) -> list[str]:
    """A property's texts: one if it is simple, and the default language first if translated."""
    if entries := items(node, name):
        entries.sort(key=lambda entry: entry.get(qualified("xml:lang")) != "x-default")
        return [entry.text or "" for entry in entries]
    if (element := child(node, name)) is not None:
        return [element.text or ""]
    return [text for holder in _holders(node) if (text := holder.get(qualified(name)))]


def value(node: Element | None, name: str) -> str:
    return next(iter(values(node, name)), "").strip()
