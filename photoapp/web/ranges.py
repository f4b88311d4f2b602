"""Files served in parts (RFC 9110, section 14), which is how browsers seek."""

import io
import os
import re
from pathlib import Path

from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response, patch_cache_control

# Several ranges at once may be answered with the whole file, and no player asks for them.
ONE_RANGE = re.compile(r"bytes=(?:(\d{1,18})-(\d{0,18})|-(\d{1,18}))", re.ASCII | re.IGNORECASE)


class Excerpt(io.FileIO):
    """A file that seems to end at `stop`."""

    def __init__(self, path: Path, start: int, stop: int) -> None:
        super().__init__(path)
        self.stop = stop
        self.seek(start)

    def read(self, size: int | None = -1, /) -> bytes:
        left = max(self.stop - self.tell(), 0)
        return super().read(left if size is None or size < 0 else min(size, left))

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        if whence == os.SEEK_END:
            return super().seek(self.stop + offset)
        return super().seek(offset, whence)


def ranged_response(request: HttpRequest, path: Path, content_type: str) -> HttpResponseBase:
    status = path.stat()
    size, tag = status.st_size, f'"{status.st_size:x}-{status.st_mtime_ns:x}"'
    if unchanged := get_conditional_response(request, etag=tag):
        return unchanged
    # A player that holds the beginning of another version must not be given this one's middle.
    current = request.headers.get("If-Range", tag) == tag
    wanted = _wanted(request.headers.get("Range", ""), size) if current else None
    start, stop = wanted or (0, size)
    if wanted and start >= stop:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    response = FileResponse(Excerpt(path, start, stop), content_type=content_type)
    del response["Content-Disposition"]
    response["Accept-Ranges"], response["ETag"] = "bytes", tag
    if wanted:
        response.status_code = 206
        response["Content-Range"] = f"bytes {start}-{stop - 1}/{size}"
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _wanted(header: str, size: int) -> tuple[int, int] | None:
    """The start and stop that a Range header asks for. None if it is to be ignored."""
    if not (match := ONE_RANGE.fullmatch(header.strip())):
        return None
    first, last, suffix = match.groups()
    if suffix:
        return max(size - int(suffix), 0), size
    if last and int(last) < int(first):
        return None
    return int(first), min(int(last) + 1, size) if last else size
