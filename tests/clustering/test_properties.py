"""What holds for every method, whatever the faces."""

import pickle
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clustering import Constraints, ContradictoryConstraints, cluster, extend
from tests.clustering.libraries import BLANK, att, directions, faces_at, household, jpeg

every_method = pytest.mark.parametrize("method", ["auto", "vlm", "ncut"])
seeded = settings(derandomize=True, deadline=None, max_examples=20)


@st.composite
def libraries(draw):
    """Faces of three people, with answers that agree with each other but not with the looks."""
    rows = draw(st.lists(st.integers(0, 29), min_size=2, max_size=18))
    real = att().faces
    faces = replace(
        real,
        vectors=real.vectors[rows],
        quality=np.float32([draw(st.sampled_from([0.1, 1, 1])) for _ in rows]),
        chips=lambda wanted: real.chips([rows[row] for row in wanted]),
    )
    said = [draw(st.integers(0, 3)) for _ in rows]
    subsets = st.lists(
        st.lists(st.integers(0, len(rows) - 1), min_size=1, max_size=5, unique=True), max_size=4
    )
    return faces, Constraints(
        same=[[f for f in one if said[f] == said[one[0]]] for one in draw(subsets)],
        different=[list({said[f]: f for f in one}.values()) for one in draw(subsets)],
        excluded=[(one[0], [f for f in one if said[f] != said[one[0]]]) for one in draw(subsets)],
        presumed_same=draw(subsets),
        presumed_different=draw(subsets),
    )


def together(groups, first, second):
    return groups[first] == groups[second] != -1


def assert_obeyed(groups, constraints):
    for faces in constraints.same:
        assert all(together(groups, faces[0], face) for face in faces)
    for faces in constraints.different:
        assert not any(together(groups, *pair) for pair in combinations(faces, 2))
    for face, others in constraints.excluded:
        assert not any(together(groups, face, other) for other in others)


@every_method
@seeded
@given(libraries(), st.none() | st.integers(1, 20))
def test_answers_hold_and_a_rerun_agrees(method, library, people):
    groups = cluster(*library, method=method, people=people)
    assert_obeyed(groups, library[1])
    assert np.array_equal(groups, cluster(*library, method=method, people=people))


@every_method
@seeded
@given(libraries(), st.none() | st.integers(1, 4))
def test_presumptions_hold_where_nothing_opposes_them(method, library, people):
    faces, constraints = library
    photos = Constraints(presumed_different=constraints.presumed_different)
    groups = cluster(faces, photos, method=method, people=people)
    assert_obeyed(groups, Constraints(different=photos.presumed_different))
    tracks = [track for track in constraints.presumed_same if len(track) > 1]
    groups = cluster(faces, Constraints(presumed_same=tracks), method=method, people=people)
    assert_obeyed(groups, Constraints(same=tracks))


@seeded
@given(libraries(), st.data())
def test_extending_obeys_answers_and_moves_nobody(library, data):
    faces, constraints = library
    new = np.array(data.draw(st.lists(st.integers(0, len(faces) - 1), unique=True)), int)
    before = cluster(faces, constraints)
    before[new] = -1
    after = extend(faces, before, new, constraints)
    assert np.array_equal(after[before != -1], before[before != -1])
    assert_obeyed(after, constraints)


@every_method
def test_answers_overrule_presumptions(method):
    faces = faces_at(directions(4))
    mirror_and_bad_track = Constraints(
        same=[[0, 1]], different=[[2, 3]], presumed_different=[[0, 1]], presumed_same=[[2, 3]]
    )
    assert_obeyed(cluster(faces, mirror_and_bad_track, method=method), mirror_and_bad_track)


@every_method
def test_no_face_and_one_face(method):
    assert cluster(faces_at(directions(0)), method=method).tolist() == []
    assert cluster(faces_at(directions(1)), method=method).tolist() == [-1]
    assert cluster(faces_at(directions(1)), Constraints(same=[[0]]), method=method).tolist() == [0]


@every_method
@pytest.mark.parametrize("count", [2, 3, 12, 40])
def test_identical_faces_are_one_person(method, count):
    faces = faces_at(directions(1).repeat(count, axis=0), chips=[att().found[0].chip] * count)
    assert cluster(faces, method=method).tolist() == [0] * count


@every_method
def test_grey_colour_and_featureless_faces_mix(method):
    noise = np.random.default_rng(0).integers(0, 256, (112, 112, 3), np.uint8)
    chips = [att().found[0].chip] * 4 + [jpeg(noise)] * 4 + [BLANK] * 4
    groups = cluster(faces_at(household([4, 4, 4])[1], chips=chips), method=method)
    assert len(set(groups[:4])) == len(set(groups[4:8])) == 1
    assert -1 not in groups[:8]


@every_method
@pytest.mark.parametrize(
    "denial", [{"different": [[3, 0, 2]]}, {"excluded": [(2, [3, 0])]}], ids=["set", "exclusion"]
)
def test_a_contradiction_names_its_faces(method, denial):
    with pytest.raises(ContradictoryConstraints, match="Faces 0 and 2") as raised:
        cluster(
            faces_at(directions(4)), Constraints(same=[[0, 1], [1, 2]], **denial), method=method
        )
    assert pickle.loads(pickle.dumps(raised.value)).faces == (0, 2)


@every_method
def test_progress_can_cancel(method):
    def cancel(stage, done, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        cluster(faces_at(directions(5)), method=method, progress=cancel)


def test_bad_input_is_named():
    faces = faces_at(directions(3))
    with pytest.raises(ValueError, match="not among the 3"):
        cluster(faces, Constraints(same=[[0, -1]]))
    with pytest.raises(ValueError, match="finite"):
        cluster(replace(faces, vectors=faces.vectors * np.nan))
    with pytest.raises(ValueError, match="at least 1"):
        cluster(faces, people=0)
    with pytest.raises(ValueError, match="no method"):
        cluster(faces, method="kmeans")
