"""Small generated pictures and sidecars."""

import json
import shutil
import struct
import subprocess
from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw

from photoapp.formats.geometry import Box
from photoapp.formats.metadata import read_metadata
from photoapp.formats.rdf import NAMESPACES

MARK = Box(0.125, 0.25, 0.25, 0.25)
# How a camera stores an upright scene under each orientation, from the EXIF standard's table.
STORED = {
    1: lambda pixels: pixels,
    2: np.fliplr,
    3: lambda pixels: np.rot90(pixels, 2),
    4: np.flipud,
    5: lambda pixels: pixels.swapaxes(0, 1),
    6: np.rot90,
    7: lambda pixels: np.rot90(pixels, 2).swapaxes(0, 1),
    8: lambda pixels: np.rot90(pixels, -1),
}


def scene(width=96, height=64):
    """Blue, with a red rectangle at MARK, which no turn or mirroring leaves in place."""
    image = Image.new("RGB", (width, height), "blue")
    x, y, w, h = MARK
    corners = (x * width, y * height, (x + w) * width - 1, (y + h) * height - 1)
    ImageDraw.Draw(image).rectangle(corners, "red")
    return image


def stored(image, orientation):
    return Image.fromarray(STORED[orientation](np.asarray(image)))


def find_mark(image):
    left, top, right, bottom = image.getchannel("R").point(lambda red: red > 128).getbbox()
    width, height = image.size
    return Box(left / width, top / height, (right - left) / width, (bottom - top) / height)


def exif(gps=None, **tags):
    block = Image.Exif()
    for name, value in tags.items():
        in_camera_directory = name.startswith(("DateTimeO", "DateTimeD", "Offset"))
        directory = block.get_ifd(ExifTags.IFD.Exif) if in_camera_directory else block
        directory[ExifTags.Base[name]] = value
    if gps:
        block.get_ifd(ExifTags.IFD.GPSInfo).update(enumerate(gps, 1))
    return block.tobytes()


def encode(image=None, format="JPEG", **options):
    buffer = BytesIO()
    (image or scene()).save(buffer, format, **options)
    return buffer.getvalue()


def with_segment(jpeg, marker, body):
    return jpeg[:2] + struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body + jpeg[2:]


def with_iptc(jpeg, *datasets):
    """Each dataset is (record, number, bytes)."""
    block = b"".join(struct.pack(">BBBH", 0x1C, r, n, len(data)) + data for r, n, data in datasets)
    resource = b"8BIM\x04\x04\0\0" + struct.pack(">I", len(block)) + block
    return with_segment(jpeg, 0xED, b"Photoshop 3.0\0" + resource)


def dng(image, orientation=1, **tags):
    """A real, if minimal, RAW file: a Bayer mosaic with no preview."""
    pixels = np.asarray(image).astype(np.uint16) * 200
    mosaic = pixels[..., 1].copy()
    mosaic[::2, ::2], mosaic[1::2, 1::2] = pixels[::2, ::2, 0], pixels[1::2, 1::2, 2]
    fields = {"Make": "Test", "Model": "Test", "DNGVersion": b"\1\4\0\0", **tags}
    fields |= {"Orientation": orientation, "CFARepeatPatternDim": (2, 2), "CFAPattern": b"\0\1\1\2"}
    numbers = {"CFAPattern": 33422}
    info = {numbers.get(name) or ExifTags.Base[name]: value for name, value in fields.items()}
    tiff = encode(Image.fromarray(mosaic), "TIFF", tiffinfo=info)
    grey, bayer = (struct.pack("<HHIH", 262, 3, 1, kind) for kind in (1, 32803))
    return tiff.replace(grey, bayer)


def xmp(body="", attributes=""):
    prefixes = " ".join(f'xmlns:{key}="{uri}"' for key, uri in NAMESPACES.items() if key != "xml")
    return (
        f"<x:xmpmeta {prefixes}>\n<rdf:RDF>\n<rdf:Description rdf:about='' {attributes}>\n"
        f"{body}\n</rdf:Description>\n</rdf:RDF>\n</x:xmpmeta>\n"
    ).encode()


def bag(name, *entries):
    return (
        f"<{name}><rdf:Bag>{''.join(f'<rdf:li>{e}</rdf:li>' for e in entries)}</rdf:Bag></{name}>"
    )


def mwg(*faces, kind="Face"):
    entries = (
        f'<rdf:Description mwg-rs:Name="{name}" mwg-rs:Type="{kind}"><mwg-rs:Area stArea:w="{w}" '
        f'stArea:h="{h}" stArea:x="{x + w / 2}" stArea:y="{y + h / 2}"/></rdf:Description>'
        for name, (x, y, w, h) in faces
    )
    regions = bag("mwg-rs:RegionList", *entries)
    return f'<mwg-rs:Regions rdf:parseType="Resource">{regions}</mwg-rs:Regions>'


def microsoft(*faces):
    entries = (
        f'<rdf:Description MPReg:PersonDisplayName="{name}" '
        f'MPReg:Rectangle="{", ".join(map(str, box))}"/>'
        for name, box in faces
    )
    regions = bag("MPRI:Regions", *entries)
    return f"<MP:RegionInfo><rdf:Description>{regions}</rdf:Description></MP:RegionInfo>"


def read(folder, data=None, name="a.jpg", beside=None):
    """Saves a picture and the files beside it, then reads its metadata."""
    data = data or encode()
    for file, content in {name: data, **(beside or {})}.items():
        text = None if isinstance(content, bytes) else json.dumps(content, indent=2)
        (folder / file).write_bytes(text.encode() if text else content)
    return read_metadata(folder / name, data)


def exiftool(*arguments):
    if not shutil.which("exiftool"):
        pytest.skip("needs exiftool")
    return subprocess.run(["exiftool", *arguments], capture_output=True, check=True).stdout
