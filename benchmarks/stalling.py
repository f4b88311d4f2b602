"""Times pages with the server idle, and among paused downloads and idle connections, in turn."""

import shutil
import time
from collections import defaultdict
from statistics import median

import psutil

from benchmarks.harness.product import Kindred
from benchmarks.harness.samples import att_faces
from benchmarks.harness.stalling import serving_large_files, stalled
from benchmarks.harness.visitor import Visitor
from benchmarks.scratch import HOME
from benchmarks.tables import print_table

DOWNLOADS, IDLE = 40, 300
ROUNDS, REQUESTS = 5, 20
PAGES = {"Timeline": "/", "Photo": "/photos/1/", "Login": "/login/"}


def time_pages(visitor: Visitor, timings: dict[str, list[float]]) -> None:
    time.sleep(1)  # For the crowd to settle, or to leave.
    for name, path in list(PAGES.items()) * REQUESTS:
        start = time.perf_counter()
        visitor.get(path)
        timings[name].append(1000 * (time.perf_counter() - start))


def main() -> None:
    alone: dict[str, list[float]] = defaultdict(list)
    crowded: dict[str, list[float]] = defaultdict(list)
    photos = shutil.copytree(att_faces(), HOME / "photos")
    with serving_large_files(Kindred(HOME / "served"), photos) as (server, admin, paths):
        process, resting, peak = psutil.Process(server.process.pid), 0, 0
        for _ in range(ROUNDS):
            time_pages(admin, alone)
            resting = resting or process.memory_info().rss
            with stalled(admin, paths, downloads=DOWNLOADS, idle=IDLE):
                time_pages(admin, crowded)
                peak = max(peak, process.memory_info().rss)
    print_table(
        {
            name: {
                "Idle": f"{median(alone[name]):.1f} ms",
                "Among them": f"{median(crowded[name]):.1f} ms",
                "Ratio": f"{median(crowded[name]) / median(alone[name]):.2f}",
            }
            for name in PAGES
        }
    )
    print(f"The server's memory grew by {(peak - resting) / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
