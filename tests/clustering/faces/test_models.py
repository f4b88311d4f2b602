import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks.harness.samples import att_faces, reference
from clustering.faces import geometry, load_models, model_files
from clustering.similarity.evidence import decode


def portrait(person=1):
    return np.asarray(Image.open(att_faces() / f"s{person}" / "1.pgm").convert("RGB"))


def scene(*placed, size=(1500, 2000)):
    """A plain picture with portraits at (person, x, y, scale)."""
    picture = np.full((*size, 3), 60, np.uint8)
    for person, x, y, scale in placed:
        face = cv2.resize(portrait(person), None, fx=scale, fy=scale)
        picture[y : y + face.shape[0], x : x + face.shape[1]] = face
    return picture


@pytest.fixture(scope="module")
def sface(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    model_files.copy(reference("models"), folder)
    return load_models("sface", folder)


@pytest.fixture(scope="module", params=["builtin", "sface"])
def models(request):
    if request.param == "sface":
        return request.getfixturevalue("sface")
    return load_models("builtin", att_faces())


def test_faces_are_found_where_they_are_and_known_at_another_size(models):
    left, right = models.find(scene((1, 200, 300, 4), (5, 1200, 500, 6)))
    x, y, width, height = left.box
    assert 200 < 2000 * (x + width / 2) < 200 + 4 * 92
    assert 300 < 1500 * (y + height / 2) < 300 + 4 * 112
    (small,) = models.find(portrait(1))
    assert small.vector @ left.vector > 0.7 > 0.4 > small.vector @ right.vector
    assert np.linalg.norm(small.vector) == pytest.approx(1)
    assert small.vector.dtype == np.float32
    assert decode(small.chip).std() > 10


def test_a_drawn_box_is_described_like_a_found_one(models):
    picture = scene((1, 200, 300, 4))
    (found,) = models.find(picture)
    box = (0.09, 0.21, 0.2, 0.3)
    drawn = models.describe(picture, box)
    assert drawn.box == box
    assert drawn.vector @ found.vector > 0.7
    assert models.describe(picture, (0.6, 0.6, 0.2, 0.2)).quality == 0 < drawn.quality


@pytest.mark.parametrize("size", [(1, 1), (1, 3000), (3000, 2), (300, 400)])
@pytest.mark.parametrize("box", [(0, 0, 1, 1), (1, 1, 0, 0)])
def test_any_picture_and_any_box_will_do(models, size, box):
    assert models.find(scene(size=size)) == []
    assert np.linalg.norm(models.describe(scene(size=size), box).vector) == pytest.approx(1)


@pytest.mark.parametrize("turns", [1, 3])
def test_a_scan_on_its_side(models, turns):
    picture = scene((1, 200, 300, 5))
    scan = np.rot90(picture, turns)
    (upright,), (turned,) = models.find(picture), models.find(scan)
    assert turned.vector @ upright.vector > 0.9
    assert models.describe(scan, turned.box).vector @ upright.vector > 0.7
    x, y, width, height = np.int_(np.multiply(turned.box, scan.shape[1::-1] * 2))
    assert scan[y : y + height, x : x + width].mean() > 120


def test_a_scan_upside_down(sface):
    (upright,), (turned,) = sface.find(portrait()), sface.find(np.rot90(portrait(), 2))
    assert turned.vector @ upright.vector > 0.9


def test_a_face_that_fills_the_frame(sface):
    (face,) = sface.find(cv2.resize(portrait()[20:, 5:-5], (1800, 2000)))
    assert face.vector @ sface.find(portrait())[0].vector > 0.8


def test_a_crowd_of_small_faces(sface):
    crowd = [(n + 1, 90 + 190 * n, 700, 0.9 if n % 2 else 0.5) for n in range(10)]
    faces = sface.find(scene(*crowd))
    assert len(faces) == 10
    assert faces[0].quality < faces[1].quality


@pytest.mark.parametrize("turns", [0, 1])
def test_a_small_face_leads_to_smaller_ones_beside_it(sface, turns):
    row = [(1, 750, 1000, 1.6), (3, 1100, 1020, 0.9), (5, 1450, 1020, 0.5)]
    picture = scene((1, 200, 200, 4), *row)

    faces = sface.find(np.ascontiguousarray(np.rot90(picture, -turns)))

    assert len(faces) == 4


def test_large_crops_do_not_alias():
    stripes = np.zeros((1000, 1000, 3), np.uint8)
    stripes[::2] = 255
    transform = geometry.centred(np.array([500.0, 500.0]), 0.13, 0.1, 112)
    assert geometry.warp(stripes, transform, 112).std() < 2
