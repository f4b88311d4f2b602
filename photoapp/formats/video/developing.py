"""From decoded frames to upright, progressive pictures in ordinary colours."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import groupby

import av
import numpy as np
from av.filter import Graph
from numpy.typing import NDArray

from ..geometry import SIDES, STACKED, swaps_sides
from .shape import Shape

Filter = tuple[str, str]

TURNS: dict[int, list[Filter]] = {
    1: [],
    2: [("hflip", "")],
    3: [("hflip", ""), ("vflip", "")],
    4: [("vflip", "")],
    5: [("transpose", "cclock_flip")],
    6: [("transpose", "clock")],
    7: [("transpose", "clock_flip")],
    8: [("transpose", "cclock")],
}

# From a signal, ld(0), to light, with paper white at 1 (ITU-R BT.2100 and BT.2408).
PQ, HLG = 16, 18
LIGHT = {
    PQ: "st(0,pow(ld(0),1/78.84375));"
    "pow(max(ld(0)-0.8359375,0)/(18.8515625-18.6875*ld(0)),1/0.1593017578)*10000/203",
    HLG: "pow(if(lt(ld(0),0.5),ld(0)*ld(0)/3,"
    "(exp((ld(0)-0.55991073)/0.17883277)+0.28466892)/12),1.2)*1000/203",
}
# Light up to 0.4 is kept, and all that is brighter shares the rest of the range.
SHOULDER = "if(lt(ld(0),0.4),ld(0),1-0.36/(ld(0)+0.2))"
BT2020_TO_BT709 = (
    "rr=1.6605:rg=-0.5876:rb=-0.0728:gr=-0.1246:gg=1.1329:gb=-0.0083:"
    "br=-0.0182:bg=-0.1006:bb=1.1187"
)


class Developer:
    """Develops frames to a long side of at most `long_side`, with even sides."""

    def __init__(self, shape: Shape, long_side: int) -> None:
        scale = min(long_side / max(shape.width, shape.height), 1)
        self.size = _even(shape.width * scale), _even(shape.height * scale)
        self._shape = shape
        self._graphs: dict[object, Graph] = {}

    def views(self, frame: av.VideoFrame) -> list[NDArray[np.uint8]]:
        """The RGB picture, or a stereo frame's two."""
        if _kind(frame) not in self._graphs:
            # Two fields show two moments, and weaving them well needs the frames around.
            one_field = [("field", "top")] if frame.interlaced_frame else []
            filters = [*one_field, *self._filters(frame, "rgb24")]
            self._graphs = {_kind(frame): _graph(frame, filters)}
        whole = np.asarray(next(_through(self._graphs[_kind(frame)], frame)).to_ndarray(), np.uint8)
        if not self._shape.stereo:
            return [whole]
        return np.split(whole, 2, axis=1 if self._shape.stereo == SIDES else 0)

    def for_encoder(self, frames: Iterable[av.VideoFrame]) -> Iterator[av.VideoFrame]:
        """The view that is shown, in BT.709."""
        for _, alike in groupby(frames, _kind):
            graph = None
            for frame in alike:
                graph = graph or _graph(frame, self._encoder_filters(frame))
                yield from _through(graph, frame)
            if graph:
                yield from _through(graph, None)

    def _encoder_filters(self, frame: av.VideoFrame) -> Iterator[Filter]:
        if frame.interlaced_frame:
            yield "bwdif", "send_frame"
        yield from self._filters(frame, "yuv420p", ":out_color_matrix=bt709:out_range=tv")
        yield "crop", "{}:{}:0:0".format(*self.size)

    def _filters(self, frame: av.VideoFrame, pixels: str, colours: str = "") -> Iterator[Filter]:
        width, height = self.size
        width *= 2 if self._shape.stereo == SIDES else 1
        height *= 2 if self._shape.stereo == STACKED else 1
        if swaps_sides(self._shape.orientation):
            width, height = height, width
        if frame.color_trc in LIGHT:
            yield "scale", f"{width}:{height}"
            yield from _tone_mapping(LIGHT[frame.color_trc])
        yield "scale", f"{width}:{height}{colours}"
        yield "format", pixels
        yield from TURNS[self._shape.orientation]


def _kind(frame: av.VideoFrame) -> object:
    """What a graph is built for. Any of it may change in a broadcast or a joined recording."""
    return frame.width, frame.height, frame.format.name, frame.interlaced_frame


def _through(graph: Graph, frame: av.VideoFrame | None) -> Iterator[av.VideoFrame]:
    """What comes out when a frame goes in. None stands for the end."""
    graph.vpush(frame)
    with suppress(av.BlockingIOError, av.EOFError):
        while True:
            yield graph.vpull()


def _tone_mapping(light: str) -> Iterator[Filter]:
    """The scaler can do this by itself, but takes seconds to prepare for each video."""
    yield "format", "gbrp16le"
    yield _curve(f"st(0,{light});{SHOULDER}")
    yield "colorchannelmixer", BT2020_TO_BT709
    yield _curve("pow(ld(0),1/2.2)")


def _curve(expression: str) -> Filter:
    scaled = f"st(0,val/maxval);st(0,({expression}));ld(0)*maxval"
    return "lutrgb", ":".join(f"{channel}='{scaled}'" for channel in "rgb")


def _graph(frame: av.VideoFrame, filters: Iterable[Filter]) -> Graph:
    graph = Graph()
    graph.threads = 1
    source = graph.add(
        "buffer",
        video_size=f"{frame.width}x{frame.height}",
        pix_fmt=frame.format.name,
        time_base=str(frame.time_base or Fraction(1, 1000)),
        colorspace=str(frame.colorspace),
        range=str(frame.color_range),
    )
    steps = [graph.add(name, arguments or None) for name, arguments in filters]
    graph.link_nodes(source, *steps, graph.add("buffersink")).configure()
    return graph


def _even(side: float) -> int:
    return max(round(side / 2) * 2, 2)
