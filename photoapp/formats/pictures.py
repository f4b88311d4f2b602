"""Opening a picture as far as its header: format, size and orientation, but no pixels."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO

import pillow_heif
from PIL import ExifTags, Image, ImageFile, PngImagePlugin, UnidentifiedImageError

from photoapp.base.errors import Unreadable

from .geometry import INVERSE, swaps_sides

MAX_PIXELS = 300_000_000  # Phones reach 200 million.

# Named one by one because Pillow's other readers include some that start outside programs.
FORMATS = ("JPEG", "PNG", "AVIF", "HEIF", "WEBP", "GIF", "TIFF", "BMP", "PPM", "JPEG2000", "PSD")
PNG_SIGNATURE_LENGTH = 8
JPEG_XL_SIGNATURES = (b"\xff\x0a", b"\x00\x00\x00\x0cJXL ")

# What the decoders raise on damaged files.
DAMAGE = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    RuntimeError,
    LookupError,
    TypeError,
    ArithmeticError,
    struct.error,
)

# Imports already run one process on each core, and depth maps are of no use here.
pillow_heif.register_heif_opener(decode_threads=1, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = None  # check_size takes its place.
PngImagePlugin.MAX_TEXT_CHUNK = 16_000_000  # Photoshop's XMP can pass the default of 1 MB.
# Many cameras bend the EXIF standard somewhere, and Pillow remarks on each.
warnings.filterwarnings("ignore", category=UserWarning, module="PIL")


def open_picture(data: bytes) -> ImageFile.ImageFile:
    if not data:
        raise Unreadable("The file is empty.")
    if data.startswith(JPEG_XL_SIGNATURES):
        raise Unreadable("Kindred cannot read JPEG XL. Save a copy as JPEG.")
    try:
        picture = Image.open(BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        raise Unreadable("This is not a picture, or its beginning is damaged.") from None
    except DAMAGE as error:
        raise damaged(error) from error
    if picture.format == "PNG":
        with suppress(*DAMAGE):
            _read_late_chunks(picture, data)
    return picture


def _read_late_chunks(picture: Image.Image, data: bytes) -> None:
    """Some programs put tags behind the pixels, where Pillow finds them only by decoding."""
    file = BytesIO(data)
    file.seek(PNG_SIGNATURE_LENGTH)
    chunks = PngImagePlugin.PngStream(file)
    while (chunk := chunks.read())[0] != b"IEND":
        kind, start, length = chunk
        if kind in (b"eXIf", b"iTXt", b"zTXt"):
            chunks.call(kind, start, length)
            picture.info.update(chunks.im_info)
        file.seek(start + length + 4)  # Past the checksum.


def damaged(error: Exception) -> Unreadable:
    return Unreadable(f"The picture is damaged ({' '.join(str(error).split())}).")


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Unreadable(
            f"The picture has {width} × {height} pixels; "
            f"the limit is {MAX_PIXELS // 1_000_000} megapixels."
        )


def exif_of(picture: Image.Image) -> Image.Exif:
    """The EXIF block, or an empty one where it is damaged."""
    try:
        # PNG's own getexif() would decode the pixels to look behind them.
        return Image.Image.getexif(picture)
    except DAMAGE:
        return Image.Exif()


def valid_orientation(value: object) -> int:
    return value if isinstance(value, int) and value in INVERSE else 1


def stored_orientation(picture: Image.Image) -> int:
    """The turn from the pixels as the file stores them to the upright picture."""
    if picture.format == "HEIF":
        return valid_orientation(picture.info["original_orientation"])
    try:
        return valid_orientation(exif_of(picture).get(ExifTags.Base.Orientation))
    except DAMAGE:
        return 1


def remaining_orientation(picture: Image.Image, data: bytes) -> int:
    """The turn still to make after the decoder, which makes TIFF's and HEIF's itself."""
    if picture.format == "TIFF":
        return 1
    orientation = stored_orientation(picture)
    if picture.format == "HEIF":
        # HEIF says to obey its irot box and ignore EXIF, but some converters write only EXIF.
        # Sensors are wider than tall, so such a picture has plainly not been turned yet.
        unturned = picture.width > picture.height and b"irot" not in data[:65536]
        return orientation if unturned and swaps_sides(orientation) else 1
    return orientation
