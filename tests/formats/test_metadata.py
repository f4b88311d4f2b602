import os
import struct
from datetime import datetime

import pytest
from PIL import ImageFile
from PIL.TiffImagePlugin import IFDRational

from photoapp.formats.blocks import EXTENDED_XMP
from photoapp.formats.metadata import read_metadata
from tests.formats.files import (
    bag,
    dng,
    encode,
    exif,
    read,
    scene,
    with_iptc,
    with_segment,
    xmp,
)

SOURCES = ["exif", "xmp", "iptc", "sidecar", "takeout", "filename", "file"]


@pytest.mark.parametrize("best", range(len(SOURCES)), ids=SOURCES)
def test_the_date_comes_from_the_best_source_there_is(tmp_path, best):
    def year(source):
        return 2001 + SOURCES.index(source) if source in SOURCES[best:] else "0000"

    def packet(source):
        return xmp(attributes=f'photoshop:DateCreated="{year(source)}-06-15"')

    data = encode(exif=exif(DateTimeOriginal=f"{year('exif')}:06:15 12:00:00"), xmp=packet("xmp"))
    data = with_iptc(data, (2, 55, f"{year('iptc')}0615".encode()))
    name = f"IMG_{year('filename')}0615.jpg"
    takeout = {"photoTakenTime": {"timestamp": "1118836800" if best <= 4 else "0"}}
    read(tmp_path, data, name, {f"{name}.xmp": packet("sidecar"), f"{name}.json": takeout})
    os.utime(tmp_path / name, (0, datetime(2007, 6, 15).timestamp()))
    metadata = read_metadata(tmp_path / name, data)
    assert (metadata.taken_source, metadata.taken.year) == (SOURCES[best], 2001 + best)


def test_the_day_a_print_was_taken_beats_the_day_it_was_scanned(tmp_path):
    tags = exif(DateTimeDigitized="2015:01:02 10:00:00")
    data = encode(exif=tags, xmp=xmp("<photoshop:DateCreated>1954-08</photoshop:DateCreated>"))
    assert read(tmp_path, data).taken == datetime(1954, 8, 1)


def test_the_time_of_saving_counts_only_from_a_camera(tmp_path):
    saved = {"DateTime": "2004:01:02 10:00:00"}
    assert read(tmp_path, encode(exif=exif(**saved))).taken_source == "file"
    assert read(tmp_path, encode(exif=exif(Make="Nokia", **saved))).taken.year == 2004


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"])
def test_every_format_gives_its_tags_without_being_decoded(tmp_path, monkeypatch, format):
    tags = exif(
        DateTimeOriginal="2024:04:13 23:35:30",
        OffsetTimeOriginal="-03:00",
        gps=("S", (34, 30, 0), "W", (56, 15, 36)),
    )
    data = encode(format=format, exif=tags)
    monkeypatch.delattr(ImageFile.ImageFile, "load_prepare")
    metadata = read(tmp_path, data)
    assert (metadata.taken, metadata.utc_offset) == (datetime(2024, 4, 13, 23, 35, 30), -180)
    assert (metadata.lat, metadata.lon) == pytest.approx((-34.5, -56.26))


@pytest.mark.parametrize(
    "container",
    [
        lambda tiff: b"MMOR" + tiff[4:],
        lambda tiff: b"FUJIFILMCCD-RAW " + bytes(132) + encode(exif=b"Exif\0\0" + tiff),
        lambda tiff: b"\0\0\0\x18ftypcrx " + bytes(40) + b"CMT1" + tiff,
    ],
    ids=["olympus", "fujifilm", "canon"],
)
def test_raw_containers_give_their_tags(tmp_path, container):
    tiff = exif(DateTimeOriginal="2012:03:04 05:06:07")[6:]
    metadata = read(tmp_path, container(tiff) + xmp(attributes='xmp:Rating="4"'))
    assert (metadata.taken.year, metadata.rating) == (2012, 4)


def test_a_dng_gives_its_xmp(tmp_path):
    assert read(tmp_path, dng(scene(), XMLPacket=xmp(attributes='xmp:Rating="2"'))).rating == 2


@pytest.mark.parametrize(
    ("gps", "lat"),
    [
        (("N", (0, 0, 0), "E", (0, 0, 0)), None),
        (("N", (95, 0, 0), "E", (10, 0, 0)), None),
        (("N", (45, 0, 0), "E", (190, 0, 0)), None),
        (("N", (IFDRational(0, 0),) * 3, "E", (10, 0, 0)), None),
        (("N", (45, 0, 0)), None),
        (("N", (0, 0, 0), "E", (10, 0, 0)), 0),
        (("N", (45, 30, IFDRational(0, 0)), "E", (10, 0, 0)), 45.5),
    ],
)
def test_only_a_real_fix_is_a_position(tmp_path, gps, lat):
    assert read(tmp_path, encode(exif=exif(gps=gps))).lat == lat


@pytest.mark.parametrize(
    "lat", ['"33,30.0S"', '"33,30,0s"', '"-33.5"', '"33.5" exif:GPSLatitudeRef="S"']
)
def test_positions_in_xmp(tmp_path, lat):
    packet = xmp(attributes=f'exif:GPSLongitude="151,15E" exif:GPSLatitude={lat}')
    metadata = read(tmp_path, beside={"a.xmp": packet})
    assert (metadata.lat, metadata.lon) == (-33.5, 151.25)


def test_a_sidecar_corrects_the_caption_and_adds_keywords(tmp_path):
    inside = xmp(bag("dc:subject", "Beach", "Zoë") + "<dc:description>Old</dc:description>")
    translations = (
        '<dc:description><rdf:Alt><rdf:li xml:lang="de">Neu</rdf:li>'
        '<rdf:li xml:lang="x-default">New &lt;b&gt;</rdf:li></rdf:Alt></dc:description>'
    )
    sidecar = xmp(bag("dc:subject", " beach ", "Zoe\u0308", "") + translations, 'xmp:Rating="3.0"')
    data = with_iptc(encode(xmp=inside), (2, 25, b"Summer"), (2, 25, b"Beach"))
    metadata = read(tmp_path, data, beside={"A.JPG.XMP": sidecar})
    assert metadata.caption == "New <b>"
    assert metadata.keywords == ("beach", "Zoë", "Summer")
    assert metadata.rating == 3


@pytest.mark.parametrize(
    ("caption", "encoding"),
    [("Müller’s café", "cp1252"), *((c, "utf-8") for c in ("Müller’s café", "Дача", "家族写真"))],
)
def test_text_of_no_stated_encoding(tmp_path, caption, encoding):
    spelled = caption.encode(encoding)
    assert read(tmp_path, with_iptc(encode(), (2, 120, spelled))).caption == caption
    assert read(tmp_path, encode(exif=exif(ImageDescription=spelled))).caption == caption


def test_tags_from_windows_explorer(tmp_path):
    title, keywords = (f"{text}\0".encode("utf-16-le") for text in ("Päivä", "a;b"))
    metadata = read(tmp_path, encode(exif=exif(XPTitle=title, XPKeywords=keywords, Rating=5)))
    assert (metadata.caption, metadata.keywords, metadata.rating) == ("Päivä", ("a", "b"), 5)


@pytest.mark.parametrize("text", ["OLYMPUS DIGITAL CAMERA   ", "SONY DSC", "DCIM\\100GOPRO", "   "])
def test_a_cameras_boilerplate_is_no_caption(tmp_path, text):
    assert read(tmp_path, encode(exif=exif(ImageDescription=text))).caption == ""


def test_xmp_that_spans_several_jpeg_segments(tmp_path):
    packet, data = xmp(bag("dc:subject", "far")), encode(xmp=xmp())
    for offset in (0, 700):
        header = EXTENDED_XMP + b"0" * 32 + struct.pack(">II", len(packet), offset)
        data = with_segment(data, 0xE1, header + packet[offset : offset + 700])
    assert read(tmp_path, data).keywords == ("far",)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: b'<?xml version="1.0" encoding="windows-1252"?>' + text.encode("cp1252"),
        lambda text: text.replace("dc:", "d:").replace("xmlns:dc", "xmlns:d").encode(),
    ],
)
def test_a_sidecar_saved_another_way_reads_the_same(tmp_path, resave):
    text = xmp(bag("dc:subject", "Zoë")).decode()
    assert read(tmp_path, beside={"a.xmp": resave(text)}).keywords == ("Zoë",)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (xmp()[:-30], "not valid XML"),
        (b"<a>" * 5000, "not valid XML"),
        (b"<html/>", "holds no XMP"),
        (b'<!DOCTYPE x [<!ENTITY e "text">]>' + xmp(bag("dc:subject", "&e;")), "DOCTYPE"),
        (b" " * 8_000_001, "limit of 8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sidecar_costs_only_itself(tmp_path, content, reason):
    data = encode(exif=exif(DateTimeOriginal="2001:02:03 04:05:06"))
    metadata = read(tmp_path, data, beside={"a.xmp": content})
    (problem,) = metadata.problems
    assert problem.startswith("a.xmp") and reason in problem
    assert metadata.taken.year == 2001


def test_a_linked_sidecar_is_not_followed(tmp_path):
    (tmp_path / "elsewhere").write_bytes(xmp(bag("dc:subject", "private")))
    (tmp_path / "a.xmp").symlink_to(tmp_path / "elsewhere")
    assert read(tmp_path).keywords == ()
