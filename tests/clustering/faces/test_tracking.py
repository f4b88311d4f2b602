"""The tracker on scripted faces, so that each rule can be checked by eye."""

from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clustering.calibration import shipped
from clustering.faces import FoundFace
from clustering.faces.shots import Look, choose_looks
from clustering.faces.stereo import find_in_views, match_views
from clustering.faces.track_constraints import REPEAT_QUALITY, sharing_frames, weigh
from clustering.faces.tracking import BEST_FEW, follow

ANNA, BEN, CLEO = range(3)


def face(person, x, y=0.4, size=0.1, quality=0.9):
    """Its chip says who it really is."""
    calibration = shipped("sface")
    point = np.eye(calibration.whitening.shape[1])[person]
    direction = point @ np.linalg.pinv(calibration.whitening)
    vector = calibration.mean + direction / np.linalg.norm(direction)
    vector = (vector / np.linalg.norm(vector)).astype(np.float32)
    return FoundFace((x, y, size, size), quality, vector, bytes([person]))


class Scripted:
    """Models for which a picture is the list of its faces."""

    name = "sface"
    find = staticmethod(list)


def tracks_of(*frames, cuts=()):
    looks = (Look(at, at + 0.9, at in cuts, [faces]) for at, faces in enumerate(frames))
    return sorted(follow(looks, Scripted, lambda picture, box: box), key=lambda t: t.path[0])


def story(*frames, cuts=()):
    return [(t.face.chip[0], t.start, int(t.end)) for t in tracks_of(*frames, cuts=cuts)]


def test_people_who_change_places_keep_their_tracks():
    frames = [face(ANNA, 0.3), face(BEN, 0.5)], [face(BEN, 0.3), face(ANNA, 0.5)]
    assert story(*frames) == [(ANNA, 0, 1), (BEN, 0, 1)]


def test_a_track_ends_when_someone_else_takes_its_place():
    frames = [face(ANNA, 0.3)], [face(BEN, 0.3)], [face(ANNA, 0.3)]
    assert story(*frames) == [(ANNA, 0, 0), (BEN, 1, 1), (ANNA, 2, 2)]


def test_a_track_outlasts_a_short_absence_but_not_a_long_one_or_a_cut():
    anna = [face(ANNA, 0.3)]
    assert story(anna, [], [], anna) == [(ANNA, 0, 3)]
    assert story(anna, *[[]] * 6, anna) == [(ANNA, 0, 0), (ANNA, 7, 7)]
    assert story(anna, anna, cuts=[1]) == [(ANNA, 0, 0), (ANNA, 1, 1)]


def test_the_best_few_describe_a_track_and_one_poor_sighting_is_none():
    qualities = [0.4, 0.9, 0.5, 0.7, 0.3, 0.8]
    [track] = tracks_of(*([face(ANNA, 0.3, quality=quality)] for quality in qualities))
    assert [one.face.quality for one in track.best] == sorted(qualities)[::-1][:BEST_FEW]
    assert tracks_of([face(ANNA, 0.3, quality=0.1)]) == []


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.permutations([ANNA, BEN, CLEO, None, None]).map(lambda p: p[:3]), max_size=9))
def test_each_face_is_in_one_track_of_one_person_and_shared_frames_show_in_the_spans(seatings):
    frames = [
        [face(who, seat / 8) for seat, who in enumerate(seating) if who is not None]
        for seating in seatings
    ]
    tracks = tracks_of(*frames)
    assert sum(len(track.path) for track in tracks) == sum(map(len, frames))
    for track in tracks:
        assert len({seatings[at][round(box[0] * 8)] for at, box in track.path}) == 1
    for one, other in combinations(tracks, 2):
        if dict(one.path).keys() & dict(other.path).keys():
            assert one.start < other.end and other.start < one.end


@settings(derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 8)), max_size=10))
def test_sets_that_share_frames_hold_just_the_overlapping_pairs(starts_and_lengths):
    spans = [(start, start + length) for start, length in starts_and_lengths]
    found = {pair for group in sharing_frames(spans) for pair in combinations(sorted(group), 2)}
    assert found == {
        (i, j)
        for (i, one), (j, other) in combinations(enumerate(spans), 2)
        if one[0] <= other[1] and other[0] <= one[1]
    }


def test_only_repeats_of_one_person_are_weighed_down():
    vectors = np.array([face(who, 0).vector for who in [ANNA] * 5 + [BEN]])
    quality = np.array([0.5, 0.9, 0.8, 0.7, 0.1, 0.4])
    assert weigh(vectors, quality, "sface").tolist() == [REPEAT_QUALITY, 0.9, 0.8, 0.7, 0.1, 0.4]


def test_stereo_faces_match_along_their_row_and_by_likeness():
    left = [face(ANNA, 0.3), face(BEN, 0.4), face(CLEO, 0.7)]
    right = [face(BEN, 0.3), face(ANNA, 0.22), face(CLEO, 0.7, y=0.7)]
    assert match_views(left, right, "sface") == [(0, 1), (1, 0)]
    assert [one.box for one in find_in_views([left, right], Scripted)] == [f.box for f in left]


@dataclass
class Frame:
    seconds: float
    pixels: np.ndarray

    def miniature(self):
        return self.pixels

    def views(self):
        return [self.pixels]


def scenery(seed):
    steps = np.random.default_rng(seed).uniform(40, 200, (6, 30, 3))
    return steps.repeat(3, axis=0).repeat(8, axis=1)


@pytest.mark.parametrize("light", [1, 0.2])
def test_cuts_are_found_and_pans_and_changes_of_exposure_are_none(light):
    pictures = [scenery(at // 20)[:, at : at + 32] + 40 * (at % 20 > 9) for at in range(60)]
    frames = (Frame(at / 10, (light * one).astype(np.uint8)) for at, one in enumerate(pictures))
    looks = list(choose_looks(frames))
    assert [look.seconds for look in looks if look.after_cut] == [0, 2, 4]
    assert len(looks) == 9
    assert all(a.seconds < a.until < b.seconds for a, b in pairwise(looks))
