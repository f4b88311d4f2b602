"""How long pages take with 1,000 photos and with 100,000, side by side.

python -m benchmarks.pages [--photos N] [--rounds N]
"""

import argparse
import multiprocessing
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack

from photoapp.management.scratch import enter_library

SMALL = 1000


def compare(photos: int, rounds: int) -> None:
    """Each library has its own process. They take turns, and a page's best round counts."""
    # Imported here, because each new process imports this module before it opens its own library.
    import benchmarks.scratch  # noqa: F401
    from benchmarks.made_up_library import build_library
    from benchmarks.page_timing import addresses, visit_as_member

    with ExitStack() as stack:
        libraries = []
        for size in (SMALL, photos):
            home = stack.enter_context(tempfile.TemporaryDirectory(prefix="kindred-pages-"))
            spawn = multiprocessing.get_context("spawn")
            process = ProcessPoolExecutor(1, spawn, enter_library, (home, "builtin"))
            landmarks = stack.enter_context(process).submit(build_library, size).result()
            libraries.append((process, addresses(landmarks)))

        print(f"| Page | {SMALL:,} photos | {photos:,} photos | Ratio | Queries | Tiles |")
        print("| --- | --- | --- | --- | --- | --- |")
        for page in libraries[0][1]:
            turns = [
                [process.submit(visit_as_member, at[page]).result() for process, at in libraries]
                for _ in range(rounds)
            ]
            small, large = (min(own, key=lambda t: t.seconds) for own in zip(*turns, strict=True))
            print(
                f"| {page} | {small.seconds * 1000:.0f} ms | {large.seconds * 1000:.0f} ms "
                f"| {large.seconds / small.seconds:.1f} | {small.queries}, {large.queries} "
                f"| {small.tiles}, {large.tiles} |"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=9)
    compare(**vars(parser.parse_args()))
