"""Time, memory and F of `auto` on synthetic libraries, beside HDBSCAN, on one core."""

import argparse
import resource
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.peers import librephotos
from benchmarks.synthetic import library
from benchmarks.tables import print_table
from clustering import NOBODY, cluster, extend
from clustering.metrics import score
from clustering.types import Ints

MOST_FOR_HDBSCAN = 20_000
NEW_FACES = 200


def timed(method: Callable[[], Ints], truth: Ints) -> tuple[Ints, str]:
    start = time.process_time()
    groups = method()
    seconds = time.process_time() - start
    return groups, f"{seconds:.1f} s, F {score(truth, groups)['bcubed_f']:.3f}"


def measure(size: int) -> dict[str, str]:
    faces, constraints, truth = library(size)
    row = {}
    groups, row["`auto`"] = timed(partial(cluster, faces, constraints), truth)
    new = np.arange(size - NEW_FACES, size)
    groups[new] = NOBODY
    _, row[f"`extend` by {NEW_FACES}"] = timed(
        partial(extend, faces, groups, new, constraints), truth
    )
    row["Peak memory"] = f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB"
    if size <= MOST_FOR_HDBSCAN:
        _, row["HDBSCAN"] = timed(partial(librephotos, faces.vectors), truth)
    return row


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[10_000, 20_000, 100_000, 1_000_000])
    with threadpool_limits(1):
        print_table({f"{size:,}": measure(size) for size in sorted(parser.parse_args().sizes)})
