"""Runs a function in another process, on a library that is thrown away afterwards."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from photoapp.base.startup import start_django

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def in_scratch_library(
    models: str, work: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """`models` is the value of KINDRED_MODELS there."""
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory(prefix="kindred-") as home,
        ProcessPoolExecutor(1, spawn, enter_library, (home, models)) as process,
    ):
        return process.submit(work, *arguments).result()


def enter_library(home: str, models: str) -> None:
    os.environ.update(KINDRED_HOME=home, KINDRED_MODELS=models, DATABASE_URL="", REDIS_URL="")
    start_django()
    from photoapp.maintenance.upgrading import open_library

    open_library()
