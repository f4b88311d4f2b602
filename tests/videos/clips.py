"""Small videos for tests, with AT&T faces or with colours that tell the time."""

import struct
from fractions import Fraction

import av
import numpy as np
from PIL import Image

from benchmarks.harness.samples import att_faces
from benchmarks.working import finish_stages
from clustering.types import quiet
from photoapp.people.face_models import TRACKS_STAGE
from photoapp.people.grouping.arrivals import group
from tests.making import import_folder

RATE = 10
WIDTH, HEIGHT = 320, 176
LIVE_ID = "9B539AB8-A668-4FA6-9207-EB653A5E7E3C"


def write(path, frames, codec="libx264", *, sound=None, tags=None, prepare=None, **options):
    """`sound` names a codec for a tone. `prepare` may change the video stream."""
    frames = list(frames)
    with av.open(f"file:{path}", "w", **options) as container:
        container.metadata.update(tags or {})
        stream = container.add_stream(codec, RATE)
        stream.cctx.height, stream.cctx.width = frames[0].shape[:2]
        stream.cctx.gop_size = RATE
        stream.cctx.options = {
            "libx264": {"preset": "veryfast", "crf": "16"},
            "libx265": {"preset": "ultrafast", "x265-params": "log-level=none"},
            "libvpx-vp9": {"deadline": "realtime"},
            "mpeg4": {"qmax": "2"},
        }.get(codec, {})
        if prepare:
            prepare(stream)
        voice = container.add_stream(sound, 48_000, layout="mono") if sound else None
        for index, frame in enumerate(frames):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
            if voice:
                container.mux(voice.encode(_tone(index, 48_000 // RATE)))
        for each in filter(None, (stream, voice)):
            container.mux(each.encode(None))
    return path


def _tone(index, length):
    wave = np.sin(np.arange(index * length, (index + 1) * length) / 20, dtype=np.float32)
    frame = av.AudioFrame.from_ndarray(wave[None] / 2, "flt", "mono")
    frame.sample_rate, frame.time_base, frame.pts = 48_000, Fraction(1, 48_000), index * length
    return frame


def ramp(count=30):
    """Frames whose grey is eight times their number, with a red corner at the top left."""
    for index in range(count):
        frame = np.full((48, 64, 3), 8 * index % 256, np.uint8)
        frame[:16, :16] = 255, 0, 0
        yield frame


def number_of(picture):
    return round(float(np.asarray(picture)[-8:, -8:].mean()) / 8)


def shot(seconds, *people, backdrop=0, shift=0):
    """AT&T people side by side, drifting over a backdrop that differs with its number."""
    tiles = np.random.default_rng(backdrop).integers(0, 256, (3, 5, 3), np.uint8)
    scenery = Image.fromarray(tiles).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    faces = [Image.open(att_faces() / f"s{person}/1.pgm") for person in people]
    for index in range(round(seconds * RATE)):
        frame = scenery.copy()
        for place, face in enumerate(faces):
            frame.paste(face, (30 + 150 * place + index % 20 - shift, 30))
        yield np.asarray(frame)


def side_by_side(seconds, *people):
    eyes = shot(seconds, *people), shot(seconds, *people, shift=8)
    return (np.hstack(views) for views in zip(*eyes, strict=True))


def live_photo(root, identifier=LIVE_ID, names=("IMG_1.JPG", "other name.MOV"), take=0):
    """Each `take` has another picture and another clip."""
    note = b"Apple iOS\0\0\x01MM" + struct.pack(">HHHIII", 1, 0x11, 2, 37, 32, 0)
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x927C] = note + identifier.ljust(36, "-").encode() + b"\0"
    Image.new("RGB", (64, 48), ("red", "green", "blue")[take]).save(root / names[0], exif=exif)
    tags = {"com.apple.quicktime.content.identifier": identifier.ljust(36, "-")}
    write(root / names[1], ramp(30 - take), tags=tags, options={"movflags": "use_metadata_tags"})


def import_with_videos(root):
    """What `scan` does."""
    import_folder(root)
    finish_stages(TRACKS_STAGE)
    group(quiet)
