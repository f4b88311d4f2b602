"""The papers' methods on more faces than all pairs would allow."""

import numpy as np
import pytest

from clustering import Constraints
from clustering.calibration import shipped
from clustering.candidates import Candidates
from clustering.methods import ncut, vlm
from clustering.partition import groups_of, members
from clustering.run import Run
from tests.clustering.libraries import faces_at, household

FAMILY, STRANGERS = [1500, 500, 300], [1] * 200


@pytest.mark.parametrize("group", [vlm.group_by_ratios, ncut.group_by_similarity])
def test_a_large_named_library_keeps_its_suggestions_and_gains_no_strangers(group):
    people, points = household(FAMILY + STRANGERS)
    same = [rows[::10].tolist() for rows in members(people)[:3]]
    named = Constraints(same=same, different=[[rows[0] for rows in same]])
    noise, measured = np.random.default_rng(0), []

    def measure(pairs):
        measured.append(len(pairs))
        return np.float32(noise.normal(np.where(np.equal(*people[pairs.T]), 5, -3)))

    groups = groups_of(
        group(Candidates(Run(faces_at(points), shipped("sface"), named)), measure), named
    )

    assert np.mean((groups == people)[people < 3]) > 0.97
    assert np.mean(groups[people >= 3] == -1) > 0.9
    assert sum(measured) < 25 * len(people)
