"""Find the faces in a picture and describe them.

Importing this package is cheap: OpenCV and onnxruntime are loaded by `load_models`.
"""

from pathlib import Path

from clustering.faces.found import Box, FaceModels, FoundFace

__all__ = ["Box", "FaceModels", "FoundFace", "load_models"]


def load_models(name: str, folder: Path) -> FaceModels:
    """Load "sface" from the ONNX files in `folder`, or "builtin", which needs no files."""
    import cv2

    cv2.setNumThreads(1)  # Callers run one process for each core.
    if name == "sface":
        from clustering.faces.sface import SFaceModels

        return SFaceModels(folder)
    if name == "builtin":
        from clustering.faces.builtin import BuiltinModels

        return BuiltinModels()
    raise ValueError(f"There are no face models called {name!r}: choose sface or builtin.")
