"""The search of 1080p H.264 video beside decoding alone, and its memory as the video grows.

python -m benchmarks.video_speed MODELS_FOLDER FACES_FOLDER [REAL_CLIP]

A composed clip (see `composing`) with three faces in most frames, at a phone's bit rate, is looped
to each length. Each search is the product's own job, in a fresh process and library.
"""

import argparse
import math
import resource
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np

from benchmarks.tables import print_table
from clustering.types import Picture
from photoapp.management.scratch import in_scratch_library

LOOP_SECONDS = 20
PHONE = {"preset": "superfast", "b": "14M"}


def with_sensor_noise(frames: Iterator[Picture]) -> Iterator[Picture]:
    """Clean frames would take few bits, and be unfairly quick to decode."""
    noise = np.random.default_rng(0).integers(0, 14, (7, 1080, 1920, 1), np.uint8)
    for index, frame in enumerate(frames):
        yield np.minimum(frame, 241) + noise[index % len(noise)]


def looped(source: Path, seconds: float, folder: Path) -> Path:
    folder.mkdir()
    with av.open(source) as clip, av.open(folder / "looped.mp4", "w") as result:
        original = clip.streams.video[0]
        stream = result.add_stream_from_template(original)
        length = original.duration or 0
        for lap in range(math.ceil(seconds / (length * (original.time_base or 0)))):
            clip.seek(0)
            for packet in clip.demux(original):
                if packet.pts is not None and packet.dts is not None:
                    packet.pts, packet.dts = packet.pts + lap * length, packet.dts + lap * length
                    packet.stream = stream
                    result.mux(packet)
    return folder


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and of the processors."""
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - processor


def measure(folder: Path) -> dict[str, str]:
    from benchmarks.working import finish_stages
    from clustering.types import quiet
    from photoapp.ingest.scanning import scan_folder
    from photoapp.library.folders import add_folder
    from photoapp.library.models import IMPORT_STAGE, Photo
    from photoapp.people.face_models import TRACKS_STAGE, follow_setting

    def decode_a_minute() -> None:
        with av.open(folder / "looped.mp4") as container:
            container.streams.video[0].cctx.thread_count = 1
            for frame in container.decode(video=0):
                if (frame.time or 0) >= 60:
                    break

    follow_setting()
    scan_folder(add_folder(folder), quiet)
    finish_stages(IMPORT_STAGE)
    video = Photo.objects.get()
    length = video.duration or 0
    wall, processor = timed(lambda: finish_stages(TRACKS_STAGE))
    return {
        "Mbit/s": f"{8e-6 * video.files.get().size / length:.0f}",
        "Tracks": str(video.faces.count()),
        "× real time": f"{length / wall:.1f}",
        "CPU s a minute": f"{60 * processor / length:.1f}",
        "Peak MB": f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f}",
        "Decoding alone, CPU s a minute": f"{timed(decode_a_minute)[1]:.1f}",
    }


def compose(models: Path, faces: Path, target: Path) -> None:
    from benchmarks import composing
    from clustering.faces import load_models

    heads = composing.split_people(faces, load_models("sface", models), 6)[1]
    frames = composing.film(composing.script(heads, LOOP_SECONDS, 0, least=3), 1920, 1080)
    composing.write(target, with_sensor_noise(frames), **PHONE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=lambda path: Path(path).resolve())
    parser.add_argument("faces", type=Path)
    parser.add_argument("real", type=Path, nargs="?")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        composed, sface = Path(scratch, "composed.mp4"), str(arguments.models)
        # In a process of its own, because a child's peak memory starts at its parent's.
        in_scratch_library("builtin", compose, arguments.models, arguments.faces, composed)
        runs = {
            "1 minute": (composed, 60, sface),
            "10 minutes": (composed, 600, sface),
            "1 minute, built-in models": (composed, 60, "builtin"),
        }
        if arguments.real:
            runs["1 minute of the real clip"] = arguments.real, 60, sface
        print_table(
            {
                name: in_scratch_library(
                    models, measure, looped(clip, seconds, Path(scratch, name))
                )
                for name, (clip, seconds, models) in runs.items()
            }
        )
