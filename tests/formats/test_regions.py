import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photoapp.formats.geometry import INVERSE, Box, pair_up
from tests.formats.files import (
    MARK,
    STORED,
    encode,
    exif,
    find_mark,
    microsoft,
    mwg,
    read,
    scene,
    stored,
    xmp,
)

ELSEWHERE = Box(0.6, 0.6, 0.2, 0.2)


def names(folder, body):
    return [region.name for region in read(folder, encode(xmp=xmp(body))).regions]


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("where", ["embedded", "sidecar"])
@pytest.mark.parametrize("lists", ["mwg", "microsoft", "both", "both on the stored pixels"])
def test_regions_land_on_the_upright_face(tmp_path, orientation, where, lists):
    image = stored(scene(), orientation)
    as_stored, as_shown = ("Anna", find_mark(image)), ("Anna", MARK)
    body = {
        "mwg": mwg(as_stored),
        "microsoft": microsoft(as_shown),
        "both": mwg(as_stored) + microsoft(as_shown),
        "both on the stored pixels": mwg(as_stored) + microsoft(as_stored),
    }[lists]
    embedded, sidecar = (xmp(body), xmp()) if where == "embedded" else (xmp(), xmp(body))
    data = encode(image, exif=exif(Orientation=orientation), xmp=embedded)
    (region,) = read(tmp_path, data, beside={"a.jpg.xmp": sidecar}).regions
    assert region.name == "Anna"
    assert region.box == pytest.approx(MARK)


def test_a_sidecar_renames_a_face_and_leaves_the_others(tmp_path):
    data = encode(xmp=xmp(mwg(("Old", MARK), ("Ben", ELSEWHERE))))
    tighter = Box(0.17, 0.3, 0.15, 0.15)
    regions = read(tmp_path, data, beside={"a.xmp": xmp(mwg(("New", tighter)))}).regions
    assert [region.name for region in regions] == ["New", "Ben"]


def test_pets_unnamed_faces_and_nonsense_boxes_are_left_out(tmp_path):
    assert names(tmp_path, mwg(("Rex", MARK), kind="Pet")) == []
    boxes = [(0, 0, 0, 0), (1.2, 0, 0.1, 0.1), (float("nan"), 0, 1, 1), (0.5, 0.5, -0.1, -0.1)]
    assert names(tmp_path, mwg((" ", MARK), *(("Anna", box) for box in boxes))) == []


def test_areas_in_pixels_and_decimal_commas(tmp_path):
    in_pixels = mwg(("Anna", (12, 16, 24, 16))).replace("stArea:w", 'stArea:unit="pixel" stArea:w')
    size = '<mwg-rs:AppliedToDimensions stDim:w="96" stDim:h="64"/><mwg-rs:RegionList>'
    with_commas = microsoft(("Anna", [str(side).replace(".", ",") for side in MARK]))
    for body in (in_pixels.replace("<mwg-rs:RegionList>", size), with_commas):
        assert read(tmp_path, encode(xmp=xmp(body))).regions[0].box == pytest.approx(MARK)


def test_a_name_without_a_rectangle_is_a_hint(tmp_path):
    metadata = read(tmp_path, encode(xmp=xmp(microsoft(("Anna", MARK), ("Ben", ())))))
    assert ([region.name for region in metadata.regions], metadata.people) == (["Anna"], ("Ben",))


def test_faces_cheek_to_cheek_pair_with_their_own_boxes():
    left, right = Box(0.2, 0.2, 0.2, 0.2), Box(0.28, 0.2, 0.2, 0.2)
    assert pair_up([left, right], [right, ELSEWHERE, left]) == {0: 2, 1: 0}


@settings(derandomize=True)
@given(st.builds(Box, *[st.floats(0, 0.5)] * 4), st.sampled_from(list(INVERSE)))
def test_every_turn_can_be_undone(box, orientation):
    assert box.turned(orientation).turned(INVERSE[orientation]) == pytest.approx(box, abs=1e-9)
