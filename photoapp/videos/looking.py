"""From a video file to the frames that the tracker looks at."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from clustering.faces.shots import Look, choose_looks
from clustering.types import Picture
from photoapp.formats.video.developing import Developer
from photoapp.formats.video.encoding import LONG_SIDE
from photoapp.formats.video.footage import Footage
from photoapp.formats.video.shape import Shape

MINIATURE_WIDTH, MINIATURE_HEIGHT = 32, 18
SAMPLES = 4
"""Each way, for a pixel of the miniature. Filtering the whole frame costs as much as decoding."""


@dataclass(frozen=True)
class DecodedFrame:
    seconds: float
    frame: av.VideoFrame
    developer: Developer
    scaler: VideoReformatter

    def miniature(self) -> Picture:
        size = MINIATURE_WIDTH * SAMPLES, MINIATURE_HEIGHT * SAMPLES
        small = self.scaler.reformat(self.frame, *size, "rgb24", interpolation="POINT", threads=1)
        cells = small.to_ndarray().reshape(MINIATURE_HEIGHT, SAMPLES, MINIATURE_WIDTH, SAMPLES, 3)
        return cells.mean(axis=(1, 3)).astype(np.uint8)

    def views(self) -> Sequence[Picture]:
        return self.developer.views(self.frame)


def looks_at(footage: Footage, shape: Shape, start: float = 0) -> Generator[Look, None, None]:
    """While the caller searches one look, a second thread decodes up to the next.

    Close the iterator before the footage, so that the thread has stopped.
    """
    footage.skip_minor_frames()
    tools = Developer(shape, LONG_SIDE), VideoReformatter()
    looks = choose_looks(DecodedFrame(*timed, *tools) for timed in footage.frames(start))
    with ThreadPoolExecutor(1) as decoder:
        coming = decoder.submit(next, looks, None)
        while look := coming.result():
            coming = decoder.submit(next, looks, None)
            yield look
