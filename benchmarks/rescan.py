"""Times a rescan of unchanged files beside a bare walk that stats each."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from photoapp.base.startup import start_django

FILES_IN_A_FOLDER = 200
ROUNDS = 5


def make_files(root: Path, count: int) -> None:
    for number in range(count):
        folder = root / f"Event {number // FILES_IN_A_FOLDER}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"IMG_{number}.JPG").touch()


def bare_walk(root: Path) -> None:
    for directory, _, names in os.walk(root):
        for name in names:
            os.stat(os.path.join(directory, name))  # noqa: PTH116, PTH118 (pathlib is slower)


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=100_000)
    count = parser.parse_args().files
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["KINDRED_HOME"] = f"{scratch}/home"
        os.environ.pop("DATABASE_URL", None)
        start_django()
        from clustering.types import quiet
        from photoapp.ingest.scanning import scan_folder
        from photoapp.library.folders import add_folder
        from photoapp.maintenance.upgrading import open_library

        open_library()
        make_files(root := Path(scratch, "photos"), count)
        folder = add_folder(root)
        scan_folder(folder, quiet)
        rounds = [
            (
                cpu_seconds(lambda: bare_walk(root)),
                cpu_seconds(lambda: scan_folder(folder, quiet)),
            )
            for _ in range(ROUNDS)
        ]
    bare, rescan = map(min, zip(*rounds, strict=True))
    print(f"{count:,} files: bare walk {bare:.2f} s, rescan {rescan:.2f} s, {rescan / bare:.1f}×")


if __name__ == "__main__":
    main()
