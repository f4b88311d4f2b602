"""Group faces into people. Arrays in, arrays out; see docs/clustering-library.md."""

from clustering.types import (
    NOBODY,
    Constraints,
    ContradictoryConstraints,
    EvidenceStore,
    Faces,
    TooManyFaces,
)

__all__ = [
    "NOBODY",
    "Constraints",
    "ContradictoryConstraints",
    "EvidenceStore",
    "Faces",
    "TooManyFaces",
]
