"""Which file names are worth opening. What a file really is, its content decides."""

import re

PICTURE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".heic", ".heif", ".hif", ".avif", ".webp"}
    | {".png", ".gif", ".tif", ".tiff", ".bmp", ".pgm", ".ppm", ".pbm", ".pnm", ".jp2", ".psd"}
    | {".jxl"}  # Cannot be decoded, but the admin should hear of it.
)
RAW_SUFFIXES = frozenset(
    {".dng", ".cr2", ".cr3", ".crw", ".nef", ".nrw", ".arw", ".sr2", ".srf", ".raf", ".orf"}
    | {".rw2", ".rwl", ".raw", ".pef", ".srw", ".mrw", ".dcr", ".kdc", ".erf", ".3fr", ".iiq"}
)
VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".qt", ".3gp", ".3g2", ".avi", ".mts", ".m2ts", ".m2t", ".mkv"}
    | {".webm", ".mpg", ".mpeg", ".mod", ".tod", ".vob", ".wmv", ".asf", ".flv", ".dv"}
)
UNCOMPRESSED_SUFFIXES = frozenset({".tif", ".tiff", ".bmp", ".pgm", ".ppm", ".pbm", ".pnm", ".psd"})
"""Or often so. Black is stored as zeros in these."""

VIDEO_SIGNATURE = re.compile(
    rb"....ftyp(mp4|iso|qt  |3g|M4V|avc1|XAVC)|RIFF....AVI |\x1aE\xdf\xa3", re.DOTALL
)
PICTURE_SIGNATURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8|....ftyp(hei|mif1|avif)", re.DOTALL)


def suffix(name: str) -> str:
    # pathlib would take longer than the disk does, on a rescan.
    return name[name.rfind(".") :].lower()


def is_raw(name: str) -> bool:
    return suffix(name) in RAW_SUFFIXES


def is_media(name: str) -> bool:
    return suffix(name) in PICTURE_SUFFIXES or is_raw(name) or has_video_name(name)


def has_video_name(name: str) -> bool:
    return suffix(name) in VIDEO_SUFFIXES


def is_video(name: str, beginning: bytes) -> bool:
    if has_video_name(name):
        return not PICTURE_SIGNATURE.match(beginning)
    return bool(VIDEO_SIGNATURE.match(beginning))
