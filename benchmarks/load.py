"""Twenty people browse and tag: first in an idle library, then while it imports camera JPEGs."""

import argparse
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from pathlib import Path

import numpy as np

from benchmarks.harness.product import Kindred
from benchmarks.harness.samples import att_faces
from benchmarks.harness.services import wait_until
from benchmarks.harness.visitor import Visitor
from benchmarks.importing import fill
from benchmarks.tables import print_table

PEOPLE, SECONDS, PHOTOS = 20, 30, 1500
THINKING_SECONDS = 2.0

Timing = tuple[str, float | None]
"""What was asked for, and how long it took. None if it failed."""


def browse(kindred: Kindred, visitor: Visitor, faces: list[int], seed: int) -> list[Timing]:
    lot, timings, ends = random.Random(seed), [], time.monotonic() + SECONDS
    ((photo, person),) = kindred.query("SELECT min(photo_id), min(person_id) FROM people_face")
    requests: dict[str, Callable[[], object]] = {
        "Timeline": partial(visitor.get, "/"),
        "Photo": partial(visitor.get, f"/photos/{photo}/"),
        "Person": partial(visitor.get, f"/people/{person}/"),
        "Answer and next question": lambda: visitor.name(faces.pop(), f"Relative {seed}"),
    }
    while time.monotonic() < ends:
        time.sleep(lot.expovariate(1 / THINKING_SECONDS))
        name, start = lot.choice(list(requests)), time.perf_counter()
        try:
            succeeded = requests[name]()
        except (OSError, HTTPException):
            succeeded = False
        timings.append((name, time.perf_counter() - start if succeeded else None))
    return timings


def crowd(kindred: Kindred, visitors: list[Visitor], faces: list[int]) -> dict[str, str]:
    with ThreadPoolExecutor(PEOPLE) as threads:
        visits = [
            threads.submit(browse, kindred, each, faces, n) for n, each in enumerate(visitors)
        ]
    by_name, errors = defaultdict(list), 0
    for name, seconds in sorted((timing for visit in visits for timing in visit.result()), key=str):
        errors += seconds is None
        by_name[name].append(1000 * (seconds or 0))
    return {
        name: "{:.0f} / {:.0f} ms".format(*np.percentile(times, [50, 95]))
        for name, times in by_name.items()
    } | {"Errors": f"{errors} of {sum(map(len, by_name.values()))}"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a few camera JPEGs, which are repeated")
    parser.add_argument("models", type=Path, help="holds the YuNet and SFace files")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        kindred = Kindred(Path(scratch, "home"), KINDRED_MODELS=str(options.models.resolve()))
        watched, arriving = (
            Path(scratch, "watched"),
            fill(Path(scratch, "new"), options.photos, PHOTOS),
        )
        watched.mkdir()
        kindred.run("scan", att_faces())
        faces = [face for (face,) in kindred.query("SELECT id FROM people_face ORDER BY id")]
        with kindred.serve(watched) as server:
            visitors = [Visitor(server.url) for _ in range(PEOPLE)]
            visitors[0].set_up(server.setup_link)
            for visitor in visitors[1:]:
                visitor.log_in()
            rows = {"Idle": crowd(kindred, visitors, faces)}
            arriving.rename(watched / arriving.name)
            wait_until(lambda: len(kindred.query("SELECT id FROM library_photo")) > 400)
            rows["Importing"] = crowd(kindred, visitors, faces)
            if not kindred.query("SELECT id FROM jobs_task WHERE state IN ('queued', 'running')"):
                raise SystemExit("The import ended before the visitors did. Raise PHOTOS.")
    print("Median / 95th percentile")
    print_table(rows)


if __name__ == "__main__":
    main()
