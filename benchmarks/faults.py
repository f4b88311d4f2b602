"""Seeded faults during imports, uploads, answers and reclusterings. Needs root, to mount a disk."""

import argparse
import random
import shutil
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice, product
from pathlib import Path

import psutil

from benchmarks.harness.product import Kindred
from benchmarks.harness.services import free_port, redis_server, wait_until
from benchmarks.household import Household
from benchmarks.tables import print_table

ACTIVITIES = "import", "upload", "answer", "recluster"
FAULTS = (
    "none",
    "kill a worker",
    "kill the server",
    "kill everything",
    "restart Redis",
    "fill the disk",
)
DISK_MEGABYTES = 400


class Saboteur:
    def __init__(self, folder: Path, stack: ExitStack, *, redis: bool, seed: int) -> None:
        self.folder, self.lot, self.redis_port = folder, random.Random(seed), free_port()
        self.redis = stack.enter_context(ExitStack())
        home = stack.enter_context(small_disk(folder / "home"))
        kindred = Kindred(home, REDIS_URL=self._start_redis() if redis else "")
        self.household = Household(kindred, folder / "photos")
        stack.callback(lambda: self.household.server.stop())
        self.household.settle()

    def strike(self, activity: str, fault: str) -> list[str]:
        """Let the fault fall in the middle of the activity. Returns the harm that it did."""
        household, stop = self.household, threading.Event()
        if activity == "import":
            household.copy_photos()
            wait_until(
                lambda: household.kindred.query(
                    "SELECT id FROM jobs_task WHERE state IN ('queued', 'running')"
                )
            )
        act: Callable[[], None] = getattr(household, activity, lambda: None)

        def keep_busy() -> None:
            for _ in range(20):
                act()
                if stop.wait(0.05):
                    return

        busy = threading.Thread(target=keep_busy)
        busy.start()
        time.sleep(self.lot.uniform(0.05, 0.7))
        self._cause(fault)
        stop.set()
        busy.join()
        household.settle()
        return household.harm()

    def _cause(self, fault: str) -> None:
        server = psutil.Process(self.household.server.process.pid)
        workers = server.children(recursive=True)
        victims = {
            "kill a worker": self.lot.sample(workers, min(len(workers), 1)),
            "kill the server": [server],
            "kill everything": [server, *workers],
        }.get(fault, [])
        for victim in victims:
            with suppress(psutil.NoSuchProcess):
                victim.kill()
        if server in victims:
            self.household.server.process.wait()
        elif fault == "restart Redis":
            self.redis.close()
            time.sleep(1)
            self._start_redis()
        elif fault == "fill the disk":
            filler = self.household.kindred.home / "filler"
            with suppress(OSError), filler.open("wb") as hog, Path("/dev/zero").open("rb") as zeros:
                shutil.copyfileobj(zeros, hog)
            time.sleep(3)
            filler.unlink()

    def _start_redis(self) -> str:
        return self.redis.enter_context(redis_server(self.folder, self.redis_port))


@contextmanager
def small_disk(path: Path) -> Iterator[Path]:
    path.mkdir()
    subprocess.run(
        ["mount", "-t", "tmpfs", "-o", f"size={DISK_MEGABYTES}m", "none", path], check=True
    )
    try:
        yield path
    finally:
        subprocess.run(["umount", "--lazy", path], check=True)


def suffer(trials: Sequence[tuple[str, str]], *, redis: bool, seed: int = 0) -> Iterator[list[str]]:
    """The harm done by each activity and fault in turn, all to one library."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        saboteur = Saboteur(folder, stack, redis=redis, seed=seed)
        for trial in trials:
            yield saboteur.strike(*trial)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    tried, harmed = Counter[str](), Counter[str]()
    for redis in (False, True):
        faults = [fault for fault in FAULTS[1:] if redis or "Redis" not in fault]
        pairs = list(product(ACTIVITIES, faults))
        random.Random(options.seed).shuffle(pairs)
        trials = [(activity, "none") for activity in ACTIVITIES]
        trials += islice(cycle(pairs), (options.faults + redis) // 2)
        harms = suffer(trials, redis=redis, seed=options.seed)
        for (activity, fault), harm in zip(trials, harms, strict=True):
            print(f"{activity}, {fault}: {', '.join(harm) or 'no harm'}", flush=True)
            tried[fault] += 1
            harmed[fault] += bool(harm)
    print_table(
        {fault: {"Trials": str(tried[fault]), "Harmed": str(harmed[fault])} for fault in FAULTS}
    )


if __name__ == "__main__":
    main()
