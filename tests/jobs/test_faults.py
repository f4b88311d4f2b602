"""A few of the faults that benchmarks/faults.py causes by the dozen."""

import os

import pytest

from benchmarks.faults import suffer

TRIALS = [
    ("import", "kill a worker"),
    ("answer", "kill everything"),
    ("upload", "fill the disk"),
    ("recluster", "restart Redis"),
]


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to mount a small disk")
def test_faults_lose_nothing_and_need_no_repair():
    assert list(suffer(TRIALS, redis=True)) == [[]] * len(TRIALS)
