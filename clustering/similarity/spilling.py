"""Keep a record for each face of a library that may be too large for memory."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_IN_MEMORY = 2**27


def gathered(records: Iterable[tuple[Any, ...]], dtype: np.dtype[np.void]) -> NDArray[Any]:
    """A read-only array of the records. A large one is mapped from a temporary file."""
    with SpooledTemporaryFile(MOST_IN_MEMORY) as file:
        for record in records:
            file.write(np.array(record, dtype).tobytes())
        if file.tell() > MOST_IN_MEMORY:
            file.flush()
            return np.asarray(np.memmap(file, dtype, mode="r"))
        file.seek(0)
        return np.frombuffer(file.read(), dtype)
