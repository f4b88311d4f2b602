"""On synthetic faces: `recluster` end to end, then the wait for each next question."""

import argparse
import gc
import subprocess
import sys
import time

import numpy as np
from django.test import Client

import benchmarks.scratch  # noqa: F401
from benchmarks.filling import fill
from benchmarks.synthetic import library
from benchmarks.tables import print_table
from clustering.types import quiet
from photoapp.accounts.models import Member
from photoapp.evaluation.labels import Labels
from photoapp.evaluation.relative import Relative
from photoapp.people.models import Decision
from photoapp.people.spreading.survey import survey

ANSWERS = 80


def fill_synthetic(size: int) -> Labels:
    faces, constraints, truth = library(size)
    pictures = np.arange(size)
    for first, second in constraints.presumed_different:
        pictures[second] = first
    return Labels([f"Person {person}" for person in truth], [*fill(faces, pictures)])


def answer_waits(labels: Labels) -> list[float]:
    """Seconds from posting each answer to holding the page with the next question."""
    client, relative = Client(), Relative(labels)
    waits: list[float] = []
    client.force_login(Member.objects.create(username="Mum"))
    client.get("/review/")
    gc.freeze()  # Or collections would walk the labels, which a server does not hold.
    while len(waits) < ANSWERS and (question := relative.choose(set())):
        action, answer = relative.respond(question)
        fields = {
            "action": action.__name__,
            "next": "/review/",
            "overrule": "yes",
            "name": answer.name,
            **{
                key: [face.pk for face in getattr(answer, key)]
                for key in ("faces", "odd", "portraits")
            },
            **{key: getattr(getattr(answer, key), "pk", "") for key in ("person", "other")},
        }
        start = time.perf_counter()
        client.post("/answers/", fields, follow=True)
        waits.append(time.perf_counter() - start)
    if Decision.objects.count() != len(waits):
        raise SystemExit("Some answers were refused.")
    return waits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faces", type=int, nargs="?", default=100_000)
    size = parser.parse_args().faces
    labels = fill_synthetic(size)
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "photoapp", "recluster"], check=True)
    reclustered, score = time.perf_counter(), labels.score()["bcubed_f"]
    survey(quiet)
    surveyed = time.perf_counter()
    median, most = np.percentile(answer_waits(labels), [50, 95]) * 1000
    row = {
        "`recluster`": f"{reclustered - start:.1f} s, F {score:.3f}",
        "Background survey": f"{surveyed - reclustered:.1f} s",
        "Answer to next question, median": f"{median:.0f} ms",
        "95th percentile": f"{most:.0f} ms",
    }
    print_table({f"{size:,} faces": row})


if __name__ == "__main__":
    main()
