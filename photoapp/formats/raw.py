"""Camera RAW files: telling them from TIFFs, and getting a picture out of them cheaply."""

from contextlib import suppress
from io import BytesIO

import rawpy
from PIL import ExifTags, Image

from photoapp.base.errors import Unreadable

from .pictures import DAMAGE, check_size, open_picture

TIFF_SIGNATURES = (b"II*\0", b"MM\0*")
# Olympus and Panasonic write TIFF under signatures of their own.
TIFF_LIKE_SIGNATURES = (b"IIRO", b"IIRS", b"MMOR", b"IIU\0")
RAW_SIGNATURES = (*TIFF_LIKE_SIGNATURES, b"FUJIFILM", b"\0MRM", b"II\x1a\0\0\0HEAP")
COLOUR_FILTER_ARRAY = 32803
PRVW_HEADER = 16
MOST_PIXELS_IN_A_BYTE = 100
ORIENTATION_OF_FLIP = (1, 2, 4, 3, 5, 8, 6, 7)  # LibRaw numbers the turns its own way.
# A preview this large is used even when more was asked for: developing takes seconds.
AMPLE_PREVIEW = 1024


def is_cr3(data: bytes) -> bool:
    return data[4:12] == b"ftypcrx "


def holds_raw(data: bytes) -> bool:
    if data.startswith(RAW_SIGNATURES) or is_cr3(data):
        return True
    if not data.startswith(TIFF_SIGNATURES):
        return False
    if data[8:10] == b"CR" or data[8:12] == b"IIII":  # Canon's CR2, Phase One's IIQ
        return True
    tags = Image.Exif()
    try:
        tags.load(data)
        photometric = tags.get(ExifTags.Base.PhotometricInterpretation)
        if ExifTags.Base.DNGVersion in tags or photometric == COLOUR_FILTER_ARRAY:
            return True
        # The rest keep the sensor data in a sub-directory, behind a preview marked as reduced.
        reduced = tags.get(ExifTags.Base.NewSubfileType) == 1 or photometric is None
        return reduced and ExifTags.Base.Make in tags
    except DAMAGE:
        return False


def open_raw(data: bytes, long_side: int) -> tuple[Image.Image, tuple[int, int], int]:
    """The camera's own embedded JPEG or, where that is missing or tiny, the developed picture.

    With it come the size and the turn of the sensor data. Neither is upright yet.
    """
    try:
        with rawpy.imread(BytesIO(data)) as raw:
            sizes = raw.sizes
            size = (sizes.crop_width or sizes.width, sizes.crop_height or sizes.height)
            check_size(sizes.raw_width, sizes.raw_height)
            image = _embedded_jpeg(raw, data)
            if image is None or max(image.size) < min(long_side, AMPLE_PREVIEW, *size):
                image = _developed(raw, data, half=max(size) >= 2 * long_side) or image
            if image is None:
                raise Unreadable("This RAW file holds neither a preview nor usable sensor data.")
            return image, size, ORIENTATION_OF_FLIP[sizes.flip & 7]
    except rawpy.LibRawError as error:
        raise Unreadable(
            "This RAW file is damaged, or from a camera Kindred can't read."
        ) from error


def _developed(raw: rawpy.RawPy, data: bytes, *, half: bool) -> Image.Image | None:
    # From a file that has lost its sensor data, LibRaw would develop noise.
    if len(data) * MOST_PIXELS_IN_A_BYTE < raw.sizes.width * raw.sizes.height:
        return None
    try:
        return Image.fromarray(raw.postprocess(half_size=half, use_camera_wb=True, user_flip=0))
    except rawpy.LibRawError:
        return None


def _embedded_jpeg(raw: rawpy.RawPy, data: bytes) -> Image.Image | None:
    with suppress(rawpy.LibRawError, Unreadable):
        thumbnail = raw.extract_thumb()
        if thumbnail.format == rawpy.ThumbFormat.JPEG:
            return open_picture(bytes(thumbnail.data))
    with suppress(Unreadable):
        # LibRaw tries only a CR3's largest JPEG; a smaller one lies in its PRVW box.
        if is_cr3(data):
            return open_picture(data.partition(b"PRVW")[2][PRVW_HEADER:])
    return None
