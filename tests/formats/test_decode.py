import re
import struct
import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms

from photoapp.base.errors import Unreadable
from photoapp.formats.decode import decode
from photoapp.formats.kinds import is_media
from tests.formats.files import (
    MARK,
    STORED,
    dng,
    encode,
    exif,
    find_mark,
    read,
    scene,
    stored,
)

TAGGED_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"]


def colour_of(data):
    image = decode(data, long_side=100).image
    assert image.mode == "RGB"
    return image.getpixel((2, 2))


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("format", [*TAGGED_FORMATS, "DNG"])
def test_pictures_are_turned_upright_exactly_once(format, orientation):
    image = stored(scene(), orientation)
    tags = exif(Orientation=orientation)
    data = dng(image, orientation) if format == "DNG" else encode(image, format, exif=tags)
    decoded = decode(data, long_side=100)
    assert (decoded.width, decoded.height) == decoded.image.size == (96, 64)
    assert find_mark(decoded.image) == pytest.approx(MARK, abs=0.03)


@pytest.mark.parametrize("orientation", [0, 9])
def test_an_invalid_orientation_is_no_turn(orientation):
    assert decode(encode(exif=exif(Orientation=orientation)), long_side=100).width == 96


def test_png_tags_behind_the_pixels_count(tmp_path):
    body = b"eXIf" + exif(Orientation=6, DateTimeOriginal="2001:02:03 04:05:06")[6:]
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    png = encode(format="PNG")
    data = png[:-12] + chunk + png[-12:]
    assert decode(data, long_side=100).width == 64
    assert read(tmp_path, data).taken.year == 2001


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(1, 900), st.integers(1, 900), st.sampled_from(["JPEG", "BMP"]))
def test_the_reduced_size_is_enough_and_not_much_more(width, height, format):
    decoded = decode(encode(Image.new("RGB", (width, height)), format), long_side=100)
    short, long = sorted(decoded.image.size)
    assert (decoded.width, decoded.height) == (width, height)
    assert long >= min(100, max(width, height))
    assert short >= min(50, width, height)
    assert long <= 204 or short <= 102


@pytest.mark.parametrize(
    ("image", "format", "expected"),
    [
        (Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        (Image.new("I;16", (8, 8), 0x8000), "PNG", (128, 128, 128)),
        (Image.new("I;16B", (8, 8), 0x8000), "TIFF", (128, 128, 128)),
        (Image.new("I;16", (8, 8), 0x8000), "PPM", (128, 128, 128)),
        (Image.new("F", (8, 8), 0.5), "TIFF", (128, 128, 128)),
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("LA", (8, 8), (0, 128)), "PNG", (127, 127, 127)),
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "GIF", (255, 255, 255)),
        (Image.new("1", (400, 400), 1), "TIFF", (255, 255, 255)),
        (Image.new("RGB", (400, 400), "red").quantize(), "PNG", (255, 0, 0)),
        (Image.new("RGB", (8, 8), (200, 50, 50)).convert("LAB"), "TIFF", (200, 50, 50)),
    ],
)
def test_every_colour_mode_becomes_rgb(image, format, expected):
    assert colour_of(encode(image, format)) == pytest.approx(expected, abs=3)


def test_a_colour_profile_is_applied_unless_damaged():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = {b"rXYZ": b"bXYZ", b"bXYZ": b"rXYZ"}
    red_for_blue = re.sub(b"[rb]XYZ", lambda tag: swapped[tag[0]], srgb, count=2)
    red = Image.new("RGB", (8, 8), "red")
    assert colour_of(encode(red, "PNG", icc_profile=red_for_blue)) == pytest.approx(
        (0, 0, 255), abs=2
    )
    assert colour_of(encode(red, "PNG", icc_profile=srgb)) == (255, 0, 0)
    assert colour_of(encode(red, "PNG", icc_profile=srgb[:90])) == (255, 0, 0)


@pytest.mark.parametrize("format", ["GIF", "WEBP", "PNG", "TIFF", "MPO"])
def test_an_animation_gives_its_first_frame(format):
    first, second = (Image.new("RGB", (16, 16), colour) for colour in ("red", "blue"))
    data = encode(first, format, save_all=True, append_images=[second])
    assert colour_of(data) == pytest.approx((255, 0, 0), abs=5)


def test_a_scanners_tiff_is_not_taken_for_raw():
    data = encode(Image.new("I;16", (64, 64), 0x4000), "TIFF", exif=exif(Make="Nikon"))
    assert colour_of(data) == (64, 64, 64)


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize(
    "damage",
    [
        lambda jpeg: jpeg[:-2],
        lambda jpeg: jpeg[: len(jpeg) * 9 // 10],
        lambda jpeg: jpeg + bytes(500),
        lambda jpeg: jpeg[:-40] + bytes(20) + jpeg[-20:],
        lambda jpeg: jpeg[:-40] + b"\xff\x7f" + jpeg[-38:],
    ],
)
def test_a_slightly_damaged_jpeg_still_shows(damage, progressive):
    data = damage(encode(scene(480, 320), progressive=progressive))
    top = decode(data, long_side=480).image.crop((0, 0, 480, 160))
    assert np.abs(np.asarray(top, int) - np.asarray(scene(480, 320))[:160]).mean() < 8


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"<html>Not found</html>", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (b"\xff\x0a\0\0", "JPEG XL"),
        (b"P5 20000 20000 255 ", "limit is 300 megapixels"),
        (encode(format="PNG")[:100], "damaged"),
        (dng(scene(960, 640))[:3000], "sensor data"),
        (b"FUJIFILMCCD-RAW " + bytes(200), "RAW"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(data, reason):
    with pytest.raises(Unreadable, match=reason):
        decode(data, long_side=100)


def test_a_200_megapixel_shot_is_read():
    small = encode(Image.new("L", (16, 16)))
    data = small.replace(struct.pack(">BHH", 8, 16, 16), struct.pack(">BHH", 8, 12240, 16320))
    decoded = decode(data, long_side=1280)
    assert (decoded.width, decoded.image.width) == (16320, 2040)


TAGS = exif(Orientation=6, DateTimeOriginal="2001:02:03 04:05:06", gps=("N", (1, 2, 3), "E", (4,)))
SOUND_FILES = [encode(format=format, exif=TAGS) for format in TAGGED_FORMATS] + [dng(scene())]


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(derandomize=True, deadline=None, max_examples=400, suppress_health_check=[*HealthCheck])
@given(st.sampled_from(range(len(SOUND_FILES))), st.integers(0, 400), st.binary(max_size=3))
def test_damage_is_never_a_crash(tmp_path, file, offset, noise):
    data = SOUND_FILES[file]
    data = data[:offset] + noise + data[offset + len(noise) :] if noise else data[: offset + 1]
    with suppress(Unreadable):
        assert decode(data, long_side=50).image.mode == "RGB"
    with suppress(Unreadable):
        assert read(tmp_path, data).taken.tzinfo is None


def test_media_is_known_by_its_extension_in_any_case():
    assert all(map(is_media, ["a.JPG", "b.Heic", "c.d.CR3", "\udcff.tif"]))
    assert not any(map(is_media, ["a.jpg.xmp", "a.AAE", "jpg", "a.json"]))
