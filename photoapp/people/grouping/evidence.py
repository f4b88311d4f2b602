"""Keeps the costly comparisons of face pairs from one clustering to the next."""

from django.db import transaction

from clustering import EVIDENCE_VERSION
from clustering.types import Ints
from photoapp.base.batches import batched
from photoapp.people.models import Face, PairEvidence


class StoredEvidence:
    """A `clustering.EvidenceStore` in the database, for the faces with these ids."""

    def __init__(self, ids: Ints) -> None:
        self.ids = ids

    def load(self, pairs: Ints) -> list[bytes | None]:
        wanted = self.ids[pairs].tolist()
        kept = {}
        for firsts in batched({first for first, _ in wanted}):
            rows = PairEvidence.objects.filter(first__in=firsts, version=EVIDENCE_VERSION)
            for first, second, record in rows.values_list("first", "second", "record"):
                kept[first, second] = bytes(record)
        return [kept.get((first, second)) for first, second in wanted]

    def save(self, pairs: Ints, records: list[bytes]) -> None:
        for batch in batched(zip(self.ids[pairs].tolist(), records, strict=True), 400):
            with transaction.atomic():
                # A face may have been deleted since the snapshot, when its photo was retouched.
                faces = Face.objects.filter(pk__in={pk for pair, _ in batch for pk in pair})
                present = set(faces.values_list("pk", flat=True))
                rows = [
                    PairEvidence(pk=tuple(pair), version=EVIDENCE_VERSION, record=record)
                    for pair, record in batch
                    if present.issuperset(pair)
                ]
                PairEvidence.objects.bulk_create(
                    rows,
                    update_conflicts=True,
                    unique_fields=["first", "second"],
                    update_fields=["version", "record"],
                )
