from dataclasses import replace

import numpy as np
import pytest

from benchmarks.synthetic import library
from clustering import Constraints, cluster, extend, recut
from clustering.calibration import normalise, shipped
from clustering.metrics import score
from clustering.odds import Odds
from clustering.run import Run
from tests.clustering.libraries import around, att, directions, faces_at, household, sets_of


def test_att_faces_on_the_built_in_models():
    faces = att()
    groups = cluster(faces.faces, faces.constraints)
    assert score(faces.truth, faces.by_picture(groups))["bcubed_f"] >= 0.9


def test_groups_are_numbered_from_the_largest_and_strangers_are_nobody():
    _, points = household([2, 1, 5, 1, 3])
    assert cluster(faces_at(points)).tolist() == [2, 2, -1, 0, 0, 0, 0, 0, -1, 1, 1, 1]


def test_a_family_with_thousands_of_faces_bursts_and_strangers():
    faces, constraints, truth = library(9000)
    result = score(truth, cluster(faces, constraints))
    assert result["bcubed_precision"] > 0.97
    assert result["bcubed_recall"] > 0.97


def test_bursts_that_fill_every_neighbour_list_still_come_together():
    people, shots = household([4, 4])
    copies = np.arange(8).repeat(40)
    assert sets_of(cluster(faces_at(around(shots, copies, 0.98)))) == sets_of(people[copies])


def test_large_groups_of_siblings_stay_apart_without_a_shared_photo():
    siblings = normalise(directions(2) + 0.9 * directions(1, seed=5))
    people = np.arange(2).repeat(400)
    points = around(siblings, people, 0.5)
    assert (points[:400] @ points[400:].T).mean() > 0.2
    assert sets_of(cluster(faces_at(points))) == sets_of(people)


def test_an_answer_spreads_to_the_lookalikes_of_both_faces():
    _, points = household([6, 6, 6])
    groups = cluster(faces_at(points), Constraints(same=[[0, 6]]))
    assert sets_of(groups) == [list(range(12)), list(range(12, 18))]


def test_a_mirror_costs_one_face_and_does_not_halve_the_person():
    _, points = household([60])
    events = around(points[:6], np.arange(6).repeat(10), 0.8, seed=3)
    groups = cluster(faces_at(events), Constraints(presumed_different=[[0, 30]]))
    assert groups[0] != groups[30]
    assert np.count_nonzero(groups == 0) == 59


def test_twins_who_are_often_photographed_together_stay_apart():
    twins = normalise(directions(2) + 2 * directions(1, seed=5))
    people = np.arange(2).repeat(30)
    photos = [[face, face + 30] for face in range(10)]
    groups = cluster(faces_at(around(twins, people, 0.8)), Constraints(presumed_different=photos))
    assert sets_of(groups) == sets_of(people)


def test_poor_faces_join_a_group_but_neither_found_nor_bridge_one():
    _, points = household([4, 4, 3])
    blur = normalise(points[[0]] + points[[4]])
    quality = [1, 1, 1, 0.1, 1, 1, 1, 1, 0.1, 0.1, 0.1, 0.1]
    groups = cluster(faces_at(np.vstack([points, blur]), quality))
    assert sets_of(groups[:11]) == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_a_number_of_people_merges_the_likeliest_groups():
    centres = directions(3)
    centres[1] = normalise(centres[[1]] + 0.3 * centres[[0]])
    faces = faces_at(around(centres, np.arange(3).repeat(4)))
    assert len(sets_of(cluster(faces))) == 3
    assert sets_of(cluster(faces, people=2)) == [list(range(8)), list(range(8, 12))]


@pytest.mark.parametrize("size", [8, 300])
def test_ncut_splits_a_group_of_two_people_unless_an_answer_joins_them(size):
    people, points = household([size, size])
    run, odds = Run(faces_at(points), shipped("sface")), Odds(shipped("sface").link_weights)
    merged, units = np.zeros(2 * size, int), np.arange(2 * size)
    assert sets_of(recut.split(run, points, merged, units, odds)) == sets_of(people)
    units[-1] = 0
    assert len(sets_of(recut.split(run, points, merged, units, odds))) == 1


def test_pixels_tip_an_undecided_pair():
    def together(chips):
        """Of ever less alike vectors, how many pairs are still grouped."""
        first, other = np.eye(2, 128, dtype=np.float32)
        pairs = ([first, c * first + (1 - c**2) ** 0.5 * other] for c in np.arange(0.2, 0.45, 0.01))
        return sum(cluster(faces_at(np.array(pair), chips=chips))[0] == 0 for pair in pairs)

    one, another = att().found[0].chip, att().found[200].chip
    assert together([one, one]) > together([one, another])


def test_evidence_is_measured_once():
    class Store(dict):
        def load(self, pairs):
            return [self.get(tuple(pair)) for pair in pairs]

        def save(self, pairs, records):
            self.update(zip(map(tuple, pairs), records, strict=True))

    faces, store = att().of_people(np.arange(15)).faces, Store()
    cluster(replace(faces, chips=lambda rows: [b""] * len(rows)), store=store)
    assert not store, "nothing is kept about faces that were deleted meanwhile"
    first = cluster(faces, store=store)
    assert store
    assert np.array_equal(first, cluster(replace(faces, chips=None), store=store))


def test_new_faces_join_groups_found_groups_or_stay_loose():
    _, points = household([4, 3, 2, 1, 2])
    groups = np.array([7, 7, 7, -1, 3, 3, 3, -1, -1, -1, -1, -1])
    after = extend(faces_at(points), groups, np.array([3, 8, 9, 10, 11]))
    assert after.tolist() == [7, 7, 7, 7, 3, 3, 3, 8, 8, -1, 9, 9]


def test_a_new_face_does_not_join_two_groups_of_one_person():
    after = extend(faces_at(household([7])[1]), np.array([0, 0, 0, 1, 1, 1, -1]), np.array([6]))
    assert after[:6].tolist() == [0, 0, 0, 1, 1, 1]
    assert after[6] in (0, 1)
