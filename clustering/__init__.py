"""Group faces into people. Arrays in, arrays out; see docs/clustering-library.md."""

from clustering.pipeline import EVIDENCE_VERSION, Method, cluster, extend
from clustering.types import NOBODY, Constraints, ContradictoryConstraints, EvidenceStore, Faces

__all__ = [
    "EVIDENCE_VERSION",
    "NOBODY",
    "Constraints",
    "ContradictoryConstraints",
    "EvidenceStore",
    "Faces",
    "Method",
    "cluster",
    "extend",
]
