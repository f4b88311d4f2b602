"""Opening a video, and decoding as much of it as can be decoded."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import av
from av.container import InputContainer
from av.stream import Disposition, Stream

from photoapp.base.errors import Unreadable

# Named one by one because FFmpeg's other formats include playlists, which open further addresses.
FORMATS = "mov,avi,mpegts,matroska,mpeg,mpegvideo,asf,flv,dv"
MAX_PIXELS = 8192 * 8192
MOST_STILLS = 10
"""A track of no more frames, beside a longer one, is no film."""
SEEK_MARGINS = (0, 3, 30, math.inf)

Packet: TypeAlias = "av.Packet[Any]"
Decoded = TypeVar("Decoded")


@contextmanager
def open_container(path: Path, offset: int = 0) -> Iterator[InputContainer]:
    """`offset` is where the video starts, if it lies inside a photo."""
    if not path.stat().st_size:
        raise Unreadable("The file is empty.")
    address = f"subfile,,start,{offset},end,0,,:file:{path}" if offset else f"file:{path}"
    options = {"format_whitelist": FORMATS, "protocol_whitelist": "file,subfile"}
    options["fflags"] = "-genpts"  # Invented times differ with where the reading began.
    try:
        container = av.open(address, container_options=options)
    except OSError:
        raise
    except av.FFmpegError:
        raise Unreadable("This is not a video, or it was cut off before its index.") from None
    with container:
        yield container


@contextmanager
def open_footage(path: Path, offset: int = 0, *, threads: int = 1) -> Iterator["Footage"]:
    with open_container(path, offset) as container:
        yield Footage(container, threads)


class Footage:
    """A video's main stream. Times are seconds on the clock that a player shows."""

    def __init__(self, container: InputContainer, threads: int) -> None:
        self.container = container
        moving = [
            stream
            for stream in container.streams.video
            if stream.cctx and not stream.disposition & Disposition.attached_pic
        ]
        if not moving:
            raise Unreadable("The file holds no picture that Kindred can decode.")
        self.stream = _main_stream(moving)
        self.stream.cctx.options = {"max_pixels": str(MAX_PIXELS)}
        self.stream.cctx.thread_count = threads
        self.stream.cctx.thread_type = "AUTO"
        self.origin = (container.start_time or 0) / av.time_base
        self.rate = float(self.stream.guessed_rate or self.stream.average_rate or 25)
        self._tick = self.stream.time_base or 1
        self._untouched = True
        first = next(self.frames(), None)
        if first is None:
            raise Unreadable("The video is damaged: not one frame of it can be decoded.")
        self.first = first[1]

    def duration(self) -> float:
        if self.container.duration and self.container.duration > 0:
            return self.container.duration / av.time_base
        # Browsers and interrupted recorders leave the length out of the header.
        self._seek(0)
        ends = (
            float((packet.pts + (packet.duration or 0)) * packet.time_base)
            for packet in packets(self.container, self.stream)
            if packet.pts is not None and packet.time_base
        )
        return max(ends, default=self.origin) - self.origin

    def frames(self, start: float = 0) -> Iterator[tuple[float, av.VideoFrame]]:
        """Each frame from `start` on, with its time. Times always rise."""
        # Formats with no index may land after the time that they are asked for.
        for margin in SEEK_MARGINS:
            self._seek(start - margin)
            timed = self._timed()
            landed = list(islice(timed, 1))
            early = (at <= start for at, frame in landed if frame.best_effort_timestamp is not None)
            if margin >= start or any(early):
                break
        for part in (landed, timed):
            yield from ((seconds, frame) for seconds, frame in part if seconds >= start)

    def frame_at(self, seconds: float) -> av.VideoFrame:
        """The frame at that time or, if the video breaks off earlier, its first."""
        return next((frame for _, frame in self.frames(seconds)), self.first)

    def skip_minor_frames(self) -> None:
        """Leave out the frames that no other is built on, where enough remain."""
        if self.rate >= 20:
            self.stream.cctx.skip_frame = "NONREF"

    def _timed(self) -> Iterator[tuple[float, av.VideoFrame]]:
        last, shift = None, -self.origin
        for frame in decoded(self.container, self.stream, av.VideoFrame):
            stamp = frame.best_effort_timestamp
            following = 0 if last is None else last + 1 / self.rate
            seconds = following if stamp is None else float(stamp * self._tick) + shift
            if last is not None and seconds <= last:
                if seconds < last - 1:  # Recordings that were joined each bring their own clock.
                    shift += following - seconds
                seconds = following
            last = round(max(seconds, 0), 4)
            yield last, frame

    def _seek(self, seconds: float) -> None:
        if seconds > 0 or not self._untouched:
            # A key frame is stored a little before it is shown, so the very start lies earlier.
            stamp = (self.origin + (seconds if seconds > 0 else -1)) / self._tick
            with suppress(av.FFmpegError):
                self.container.seek(max(int(stamp), 0), stream=self.stream)
            self.stream.cctx.flush_buffers()
        self._untouched = False


def _main_stream(streams: list[av.VideoStream]) -> av.VideoStream:
    """The largest that moves. A Pixel's motion photo also holds a few larger stills."""
    longest = max(stream.frames for stream in streams)
    films = [s for s in streams if not 0 < s.frames <= MOST_STILLS or s.frames == longest]
    return max(films, key=lambda stream: stream.cctx.width * stream.cctx.height)


def packets(container: InputContainer, stream: Stream) -> Iterator[Packet]:
    """Up to the end, or to where the file breaks off. A failing disk is no such end."""
    try:
        yield from container.demux(stream)
    except av.FFmpegError as error:
        if isinstance(error, OSError):
            raise


def decoded(container: InputContainer, stream: Stream, kind: type[Decoded]) -> Iterator[Decoded]:
    """A damaged packet costs only itself."""
    for packet in packets(container, stream):
        with suppress(av.FFmpegError):
            yield from (frame for frame in packet.decode() if isinstance(frame, kind))
