import json
import os
from datetime import datetime

import pytest

from photoapp.formats.sidecars import Sidecars
from tests.formats.files import read

RECORD = {
    "description": "Бабушка in 東京",
    "creationTime": {"timestamp": "1700000000"},
    "photoTakenTime": {"timestamp": "1696606200"},
    "geoData": {"latitude": 35.68, "longitude": 139.69},
    "people": [{"name": "Zoë"}],
    "favorited": True,
}
LONG = "Backyard_ceremony_wedding_photography_in_June_2019"


def test_a_takeout_photo_gets_the_time_of_its_place(tmp_path):
    metadata = read(tmp_path, beside={"a.jpg.json": RECORD})
    assert (metadata.taken, metadata.utc_offset) == (datetime(2023, 10, 7, 0, 30), 540)
    assert (metadata.lat, metadata.caption) == (35.68, "Бабушка in 東京")
    assert (metadata.people, metadata.rating) == (("Zoë",), 5)


@pytest.mark.parametrize(
    ("picture", "sidecar"),
    [
        ("a.jpg", "a.jpg.json"),
        ("a.jpg", "a.json"),
        ("a.JPG", "a.jpg.supplemental-metadata.json"),
        ("a.jpg", "a.jpg.supplemental-me.json"),
        ("a.jpg", "a.jpg..json"),
        ("a(1).jpg", "a.jpg(1).json"),
        ("a(12).jpg", "a.jpg.suppl(12).json"),
        ("a (1).jpg", "a (1).jpg.json"),
        ("a-edited.jpg", "a.jpg.json"),
        ("a-edited.jpg", "a.HEIC.supplemental-metadata.json"),
        ("a-edited(1).jpg", "a.jpg(1).json"),
        ("a(1)-bearbeitet.jpg", "a.jpg(1).json"),
        ("a-modifie\u0301.jpg", "a.jpg.json"),
        ("Zoe\u0308.jpg", "Zoë.jpg.json"),
        (f"{LONG[:47]}.jpg", f"{LONG[:46]}.json"),
        (f"{LONG[:44]}.jpg", f"{LONG[:44]}.j.json"),
        (f"{LONG[:47]}(1).jpg", f"{LONG[:46]}(1).json"),
    ],
)
def test_every_spelling_finds_its_own_sidecar(picture, sidecar):
    neighbours = ["ab.jpg.json", "a.png.json", "a.jpg(2).json", "metadata.json"]
    if "(" in sidecar:
        neighbours += ["a.jpg.json", f"{LONG[:46]}.json"]
    assert Sidecars([picture, *neighbours, sidecar]).takeout(picture) == sidecar


@pytest.mark.parametrize("picture", ["a(1).jpg", "ab.jpg", "a.png"])
def test_another_photos_sidecar_is_not_borrowed(picture):
    assert Sidecars([picture, "a.jpg", "a.jpg.json"]).takeout(picture) is None


@pytest.mark.parametrize(
    "name", ["metadata", "Metadaten", "métadonnées", "metadata(1)", "מטא נתונים"]
)
@pytest.mark.parametrize("album", [{"title": "6/10 Paris"}, {"albumData": {"title": "6/10 Paris"}}])
def test_album_files_in_any_language(tmp_path, name, album):
    beside = {"a.jpg.json": RECORD, f"{name}.json": album}
    assert read(tmp_path, beside=beside).albums == ("6/10 Paris",)


@pytest.mark.parametrize("other", [{"title": ""}, {"title": "b.jpg", **RECORD}, ["comment"]])
def test_other_json_files_make_no_album(tmp_path, other):
    metadata = read(tmp_path, beside={"a.jpg.json": RECORD, "b.json": other})
    assert metadata.albums == metadata.problems == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sidecar_saved_another_way_reads_the_same(tmp_path, encoding):
    expected = read(tmp_path, beside={"a.jpg.json": RECORD})
    text = json.dumps(RECORD, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert read(tmp_path, beside={"a.jpg.json": text.encode(encoding)}) == expected


@pytest.mark.parametrize("key", RECORD)
@pytest.mark.parametrize("value", [None, "", 7, [None], {}, {"timestamp": "1e999"}, "\ud800\0"])
def test_one_missing_or_odd_field_leaves_the_rest(tmp_path, key, value):
    metadata = read(tmp_path, beside={"a.jpg.json": RECORD | {key: value}})
    assert (metadata.taken_source == "takeout") == (key != "photoTakenTime")
    assert bool(metadata.caption) == (key != "description")
    assert bool(metadata.people) == (key != "people")


def test_a_date_before_1970_and_no_place(tmp_path):
    record = {
        "photoTakenTime": {"timestamp": -300000000},
        "geoData": {"latitude": 0, "longitude": 0},
    }
    metadata = read(tmp_path, beside={"a.jpg.json": record})
    assert (metadata.taken.year, metadata.lat) == (1960, None)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'{"title": ', "line 1"),
        (b"[" * 100_000, "nested"),
        (b"[]", "not as Google"),
        ('{"description": "Zoë"}'.encode("cp1252"), "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sidecar_says_why(tmp_path, content, reason):
    (problem,) = read(tmp_path, beside={"a.jpg.json": content}).problems
    assert problem.startswith("a.jpg.json") and reason in problem


def test_a_sidecar_that_arrives_later_is_found(tmp_path):
    read(tmp_path)
    os.utime(tmp_path, (0, 1e9))
    assert read(tmp_path).caption == ""
    assert read(tmp_path, beside={"a.jpg.json": RECORD}).caption
