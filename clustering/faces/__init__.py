"""Find the faces in a picture and describe them. Importing this package is cheap."""

from clustering.faces.found import Box, FaceModels, FoundFace
from clustering.faces.recognisers import load_models

__all__ = ["Box", "FaceModels", "FoundFace", "load_models"]
