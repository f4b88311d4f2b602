"""`scan` beside the conventional pipeline: whole commands, on the same camera JPEGs."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks.harness.product import Kindred
from benchmarks.tables import print_table


def fill(folder: Path, sources: Path, count: int) -> Path:
    """Copies that differ after the end of the picture, so that each has to be decoded."""
    folder.mkdir()
    originals = [path.read_bytes() for path in sorted(sources.glob("*.[jJ][pP]*[gG]"))]
    for number, content in enumerate(islice(cycle(originals), count)):
        (folder / f"{number}.jpg").write_bytes(content + str(number).encode())
    return folder


def watch(command: list[str | Path], env: dict[str, str]) -> tuple[str, float, float, float]:
    """A command's output, seconds, processor seconds, and its largest process in megabytes."""
    start, peak, processor = time.perf_counter(), 0, {}
    with psutil.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as running:
        while running.poll() is None:
            with suppress(psutil.Error):
                for process in (running, *running.children(recursive=True)):
                    peak = max(peak, process.memory_info().rss)
                    processor[process.pid] = sum(process.cpu_times()[:2])
            time.sleep(0.1)
        if running.returncode:
            raise SystemExit(f"{command} failed")
        seconds = time.perf_counter() - start
        return running.stdout.read().strip(), seconds, sum(processor.values()), peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a few camera JPEGs, which are repeated")
    parser.add_argument("models", type=Path, help="holds the YuNet and SFace files")
    parser.add_argument("--count", type=int, default=600)
    options = parser.parse_args()
    models = options.models.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        photos = fill(Path(scratch, "photos"), options.photos, options.count)
        kindred = Kindred(Path(scratch, "home"), KINDRED_MODELS=str(models))
        conventional: list[str | Path] = [sys.executable, "-m", "benchmarks.conventional"]
        one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        results = {
            "Conventional": watch([*conventional, photos, models, scratch], one_thread),
            "`scan`": watch([*kindred.command, "scan", photos], kindred.env),
        }
    baseline = results["Conventional"][1]
    print_table(
        {
            name: {
                "Time": f"{seconds:.1f} s",
                "Speed": f"{baseline / seconds:.1f}×",
                "Processor time a photo": f"{1000 * processor / options.count:.0f} ms",
                "Largest process": f"{megabytes:.0f} MB",
                "Faces": output.split(", ")[1].split()[0] if "," in output else output,
            }
            for name, (output, seconds, processor, megabytes) in results.items()
        }
    )


if __name__ == "__main__":
    main()
