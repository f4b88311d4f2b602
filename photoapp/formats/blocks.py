"""Finding the EXIF, XMP and IPTC blocks in each kind of file, without decoding any pixels."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from PIL import ExifTags, Image, ImageFile, IptcImagePlugin

from .pictures import DAMAGE, exif_of, open_picture, stored_orientation, valid_orientation
from .raw import TIFF_LIKE_SIGNATURES, holds_raw, is_cr3

EXTENDED_XMP = b"http://ns.adobe.com/xmp/extension/\0"
EXTENDED_XMP_HEADER = len(EXTENDED_XMP) + 40  # Then a digest, the length and this part's offset.
TIFF_START = re.compile(rb"II\*\x00|MM\x00\*")
RAW_HEADER = 1 << 20  # RAW files keep their metadata at the front.

Directory = dict[int, Any]
Datasets = dict[tuple[int, int], Any]


@dataclass(frozen=True)
class Blocks:
    exif: Directory  # The main and the EXIF directory together; their tags never collide.
    gps: Directory
    orientation: int
    xmp: list[bytes] = field(default_factory=list)
    iptc: Datasets = field(default_factory=dict)


def find_blocks(data: bytes) -> Blocks:
    if holds_raw(data):
        return _raw_blocks(data)
    picture = open_picture(data)
    exif, gps = _directories(exif_of(picture))
    iptc: Datasets = {}
    with suppress(*DAMAGE):
        iptc = IptcImagePlugin.getiptcinfo(picture) or {}
    return Blocks(exif, gps, stored_orientation(picture), _xmp_packets(picture), iptc)


def _directories(exif: Image.Exif) -> tuple[Directory, Directory]:
    """Whatever can be read: damage in one directory should not cost the others."""
    main: Directory = {}
    gps: Directory = {}
    with suppress(*DAMAGE):
        main.update(exif)
    with suppress(*DAMAGE):
        main.update(exif.get_ifd(ExifTags.IFD.Exif))
    with suppress(*DAMAGE):
        gps.update(exif.get_ifd(ExifTags.IFD.GPSInfo))
    return main, gps


def _xmp_packets(picture: ImageFile.ImageFile) -> list[bytes]:
    # A JPEG segment holds 64 kB; longer XMP goes on in a second packet, cut into parts.
    segments = [
        body for _, body in getattr(picture, "applist", ()) if body.startswith(EXTENDED_XMP)
    ]
    extended = b"".join(body[EXTENDED_XMP_HEADER:] for body in sorted(segments))
    packets = [picture.info.get("xmp"), extended]
    return [packet.rstrip(b"\0") for packet in packets if packet and isinstance(packet, bytes)]


def _raw_blocks(data: bytes) -> Blocks:
    if is_cr3(data):
        boxes = (data[:RAW_HEADER].partition(name)[2] for name in (b"CMT1", b"CMT2", b"CMT4"))
        main, camera, gps = (_read_tiff(box)[0] for box in boxes)
        exif = main | camera
    elif data.startswith(TIFF_LIKE_SIGNATURES):
        exif, gps = _read_tiff((b"II*\0" if data.startswith(b"II") else b"MM\0*") + data[4:])
    else:
        # At the very start or, from Fujifilm and Minolta, after a short header.
        start = TIFF_START.search(data, 0, 4096)
        exif, gps = _read_tiff(data[start.start() :]) if start else ({}, {})
    packet = exif.get(ExifTags.Base.XMLPacket)
    xmp = [packet.rstrip(b"\0")] if isinstance(packet, bytes) else _loose_xmp(data[:RAW_HEADER])
    return Blocks(exif, gps, valid_orientation(exif.get(ExifTags.Base.Orientation)), xmp)


def _loose_xmp(header: bytes) -> list[bytes]:
    _, opening, rest = header.partition(b"<x:xmpmeta")
    body, closing, _ = rest.partition(b"</x:xmpmeta>")
    return [opening + body + closing] if closing else []


def _read_tiff(data: bytes) -> tuple[Directory, Directory]:
    exif = Image.Exif()
    try:
        exif.load(data)
    except DAMAGE:
        return {}, {}
    return _directories(exif)
