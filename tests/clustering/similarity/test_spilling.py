import numpy as np
import pytest

from clustering.similarity import spilling


@pytest.mark.parametrize(("count", "is_mapped"), [(0, False), (10, False), (11, True)])
def test_records_beyond_the_limit_are_mapped_from_a_file(count, is_mapped, monkeypatch):
    monkeypatch.setattr(spilling, "MOST_IN_MEMORY", 40)
    records = spilling.gathered(((n,) for n in range(count)), np.dtype([("number", "i4")]))
    assert records["number"].tolist() == list(range(count))
    assert isinstance(records.base, np.memmap) == is_mapped
