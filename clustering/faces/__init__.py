"""Find the faces in a picture and describe them. Importing this package is cheap."""

from clustering.faces.found import Bounds, FaceModels, FoundFace
from clustering.faces.recognisers import load_models

__all__ = ["Bounds", "FaceModels", "FoundFace", "load_models"]
