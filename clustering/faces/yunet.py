"""The YuNet network (Wu, Peng and Yu), run on pictures of any size."""

import fcntl
import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime

from clustering.faces.geometry import Points, Transform, apply, distinct, scale_of
from clustering.types import Picture

STRIDES = (8, 16, 32)
GRID = max(STRIDES)
OUTPUTS = [f"{kind}_{stride}" for stride in STRIDES for kind in ("cls", "obj", "bbox", "kps")]
ANY_SIZE_SHA256 = "8ac30af05a9f7267a598af409b7f5c1b91fa8ef37d098eb42c2919c02e4b6263"


@dataclass(frozen=True)
class Detection:
    """A face in pixels. The landmarks are the eyes, the nose and the corners of the mouth."""

    centre: Points
    extent: Points
    landmarks: Points
    score: float

    @property
    def size(self) -> float:
        return float(self.extent.max())

    @property
    def tilt(self) -> float:
        """Clockwise radians, from the line between eyes and mouth, which a profile still has."""
        down = self.landmarks[3:].mean(axis=0) - self.landmarks[:2].mean(axis=0)
        return float(np.arctan2(-down[0], down[1]))

    def moved(self, transform: Transform) -> "Detection":
        sideways = abs(transform[0, 1]) > abs(transform[0, 0])
        extent = scale_of(transform) * (self.extent[::-1] if sideways else self.extent)
        return Detection(
            apply(transform, self.centre), extent, apply(transform, self.landmarks), self.score
        )


def strongest(detections: list[Detection]) -> list[Detection]:
    """One detection for each face, best first."""
    ranked = sorted(detections, key=lambda found: -found.score)
    centres = np.reshape([found.centre for found in ranked], (-1, 2))
    extents = np.reshape([found.extent for found in ranked], (-1, 2))
    return [ranked[index] for index in distinct(centres, extents)]


def _for_any_size(path: Path) -> bytes:
    """The file fixes every tensor's shape for 640×640, though the network takes any size.

    The freed model is kept beside it, because `onnx` takes most of a second to import. Workers
    that start together take turns, so only the first pays that. The hash rejects a damaged copy.
    """
    kept = path.with_suffix(".any-size.onnx")
    with path.open("rb") as original:
        with suppress(OSError):
            fcntl.flock(original, fcntl.LOCK_EX)
        with suppress(OSError):
            if hashlib.sha256(freed := kept.read_bytes()).hexdigest() == ANY_SIZE_SHA256:
                return freed
        import onnx

        model = onnx.load(original)
        model.graph.ClearField("value_info")
        for tensor in model.graph.output:
            tensor.type.tensor_type.ClearField("shape")
        # The rest of the input's shape stays, because onnxruntime is slower without it.
        *_, height, width = model.graph.input[0].type.tensor_type.shape.dim
        height.dim_param, width.dim_param = "height", "width"
        freed = model.SerializeToString()
        with suppress(OSError):
            kept.write_bytes(freed)
    return freed


class YuNet:
    def __init__(self, path: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # It would keep a plan for every shape of picture.
        self._session = onnxruntime.InferenceSession(
            _for_any_size(path), options, providers=["CPUExecutionProvider"]
        )

    def detect(self, picture: Picture, min_score: float) -> list[Detection]:
        """Every response in one pass, several for each face. Faces should be 10 to 300 px."""
        height, width = picture.shape[:2]
        blob = np.zeros((1, 3, height + -height % GRID, width + -width % GRID), np.float32)
        blob[0, :, :height, :width] = picture.transpose(2, 0, 1)[::-1]
        outputs = self._session.run(OUTPUTS, {"input": blob})
        detections = []
        for level, stride in enumerate(STRIDES):
            classes, objects, boxes, points = (out[0] for out in outputs[4 * level : 4 * level + 4])
            scores = np.sqrt(classes.clip(0, 1) * objects.clip(0, 1)).ravel()
            for index in np.flatnonzero(scores >= min_score):
                cell = np.array(divmod(index, blob.shape[3] // stride)[::-1], float)
                detections.append(
                    Detection(
                        centre=(cell + boxes[index, :2]) * stride,
                        extent=np.exp(boxes[index, 2:], dtype=float) * stride,
                        landmarks=(cell + points[index].reshape(5, 2)) * stride,
                        score=float(scores[index]),
                    )
                )
        return detections
