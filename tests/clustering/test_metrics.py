import pytest

from clustering.metrics import score


def test_scores_worked_out_by_hand():
    assert score(list("aaabb"), [0, 0, 1, 1, -1]) == pytest.approx(
        {
            "bcubed_precision": (1 + 1 + 1 / 2 + 1 / 2 + 1) / 5,
            "bcubed_recall": (2 / 3 + 2 / 3 + 1 / 3 + 1 / 2 + 1 / 2) / 5,
            "bcubed_f": 0.64,
            "f_measure": 3 / 5 * 0.8 + 2 / 5 * 2 / 3,
            "accuracy": (1 + 1 / 2 + 1) / 3,
            "groups": 3,
        }
    )


def test_loose_faces_are_groups_of_one():
    assert score([5, 5, 6], [-1, -1, -1]) == score([5, 5, 6], [0, 1, 2])


def test_no_faces():
    assert score([], [])["groups"] == 0
