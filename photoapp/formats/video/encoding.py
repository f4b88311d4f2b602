"""Which videos every browser plays, and an H.264 copy of the others.

The copy is encoded in parts, so that the work can stop at any frame and go on later.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer

from .developing import LIGHT, Developer
from .footage import Footage, Packet, decoded
from .shape import Shape

LONG_SIDE = 1920
MOST_FRAMES = 61  # A second. Slow motion is recorded at up to 240.
CLOCK = Fraction(1, 90_000)
# Without B-frames, one part's last packet always comes before the next part's first.
X264 = {"preset": "veryfast", "crf": "24", "maxrate": "8M", "bufsize": "16M", "bf": "0", "g": "60"}
BT709, LIMITED_RANGE = 1, 1
SAMPLE_RATE = 48_000
SOUND_GAP = 0.04  # Longer gaps are filled with silence, to keep voices with lips.


def browser_type(footage: Footage) -> str:
    """The media type under which Chrome, Firefox and Safari all play the file, if there is one."""
    frame, container = footage.first, footage.container
    plain = (
        frame.format.name in ("yuv420p", "yuvj420p")
        and frame.color_trc not in LIGHT
        and not frame.interlaced_frame
        and "mp4" in container.format.name
        and footage.stream.cctx.name == "h264"
        and len(container.streams.video) == 1
    )
    sounds = {s.cctx.name if s.cctx else "" for s in container.streams.audio}
    return "video/mp4" if plain and sounds <= {"aac", "mp3", "mp3float"} else ""


def encode_part(
    footage: Footage, shape: Shape, start: float, target: Path, stop: Callable[[float], bool]
) -> float | None:
    """Encode pictures until `stop(seconds)`. Returns where the next part starts, if one must."""
    developer = Developer(shape, LONG_SIDE)
    following = None

    def chosen() -> Iterator[av.VideoFrame]:
        nonlocal following
        last = None
        for seconds, frame in footage.frames(start):
            if last is not None and seconds - last < 1 / MOST_FRAMES:
                continue
            if last is not None and stop(seconds):
                following = seconds
                return
            last, frame.pts, frame.time_base = seconds, round(seconds / CLOCK), CLOCK
            yield frame

    with av.open(f"file:{target}", "w", format="nut") as part:
        rate = Fraction(min(footage.rate, MOST_FRAMES)).limit_denominator(1001)
        stream = part.add_stream("libx264", rate, X264)
        stream.cctx.width, stream.cctx.height = developer.size
        codec = stream.cctx
        codec.time_base, codec.thread_count, codec.color_range = CLOCK, 1, LIMITED_RANGE
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        for picture in developer.for_encoder(chosen()):
            picture.pict_type = av.video.frame.PictureType.NONE
            part.mux(stream.encode(picture))
        part.mux(stream.encode(None))
    return following


def join_parts(parts: Sequence[Path], original: InputContainer, target: Path) -> None:
    """Write the parts and the original's sound as one MP4, with none of the original's tags."""
    with av.open(f"file:{target}", "w", format="mp4", options={"movflags": "faststart"}) as copy:
        with av.open(f"file:{parts[0]}") as first:
            stream = copy.add_stream_from_template(first.streams.video[0])
        tracks = [_pictures(parts, stream)]
        if source := next((s for s in original.streams.audio if s.cctx), None):
            encoder = copy.add_stream("aac", SAMPLE_RATE, layout="stereo")
            tracks.append(_sound(original, source, encoder))
        for packet in heapq.merge(*tracks, key=lambda p: (p.pts or 0) * (p.time_base or 0)):
            copy.mux(packet)


def _pictures(parts: Sequence[Path], stream: av.VideoStream) -> Iterator[Packet]:
    for path in parts:
        with av.open(f"file:{path}") as part:
            for packet in part.demux():
                if packet.size:
                    packet.dts, packet.stream = packet.pts, stream
                    yield packet


def _sound(
    original: InputContainer, source: av.AudioStream, encoder: av.AudioStream
) -> Iterator[Packet]:
    origin = (original.start_time or 0) / av.time_base
    length = (original.duration or 0) / av.time_base
    written = 0
    for frame in _in_stereo(decoded(original, source, av.AudioFrame)):
        due = min(frame.time - origin, length) if frame.time is not None else 0
        while (gap := due - written / SAMPLE_RATE) > SOUND_GAP:
            samples = np.zeros((2, round(min(gap, 1) * SAMPLE_RATE)), np.float32)
            silence = av.AudioFrame.from_ndarray(samples, "fltp", "stereo")
            yield from _encode_at(written, silence, encoder)
            written += silence.samples
        yield from _encode_at(written, frame, encoder)
        written += frame.samples
    yield from encoder.encode(None)


def _encode_at(sample: int, frame: av.AudioFrame, encoder: av.AudioStream) -> list[Packet]:
    frame.pts, frame.time_base, frame.sample_rate = sample, Fraction(1, SAMPLE_RATE), SAMPLE_RATE
    return encoder.encode(frame)


def _in_stereo(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """A resampler takes one kind of sound, and broadcasts change theirs midway."""
    for _, alike in groupby(frames, lambda f: (f.format.name, f.layout.name, f.sample_rate)):
        resampler = av.AudioResampler("fltp", "stereo", SAMPLE_RATE)
        for frame in alike:
            yield from resampler.resample(frame)
