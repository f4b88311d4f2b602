"""Which file names are worth opening. What a file really is, its content decides."""

PICTURE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".heic", ".heif", ".hif", ".avif", ".webp"}
    | {".png", ".gif", ".tif", ".tiff", ".bmp", ".pgm", ".ppm", ".pbm", ".pnm", ".jp2", ".psd"}
    | {".jxl"}  # Cannot be decoded, but the admin should hear of it.
)
RAW_SUFFIXES = frozenset(
    {".dng", ".cr2", ".cr3", ".crw", ".nef", ".nrw", ".arw", ".sr2", ".srf", ".raf", ".orf"}
    | {".rw2", ".rwl", ".raw", ".pef", ".srw", ".mrw", ".dcr", ".kdc", ".erf", ".3fr", ".iiq"}
)


def suffix(name: str) -> str:
    # pathlib would take longer than the disk does, on a rescan.
    return name[name.rfind(".") :].lower()


def is_raw(name: str) -> bool:
    return suffix(name) in RAW_SUFFIXES


def is_media(name: str) -> bool:
    return suffix(name) in PICTURE_SUFFIXES or is_raw(name)
