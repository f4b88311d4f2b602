"""Files from real cameras, phones and programs, against what exiftool reads in them."""

import csv

import pytest

from benchmarks.harness.samples import reference
from photoapp.formats.kinds import PICTURE_SUFFIXES, RAW_SUFFIXES, suffix

# The limits that docs/formats.md states.
KNOWN_GAPS = {
    ("other-formats/8bit-sRGB.jxl", "width"),
    ("other-formats/8bit-sRGB.jxl", "height"),
    ("raw/metadata-only/CanonRaw.cr2", "local_time"),
    ("raw/metadata-only/Nikon.nef", "local_time"),
    ("cameras/Reconyx_HC500_Hyperfire.jpg", "local_time"),
}


def agrees(column, cell, record):
    if column == "face_names":
        confirmed = {face["name"] for face in record["faces"] if face["confirmed"]}
        return confirmed | set(record.get("people_hints", ())) == set(cell.split(";"))
    if column in ("lat", "lon"):
        return record[column] == pytest.approx(float(cell), abs=1e-6)
    return str(record["taken" if column == "local_time" else column]) == cell


def test_export_agrees_with_exiftool(kindred):
    formats = reference("formats")
    kindred.env["KINDRED_MODELS"] = str(reference("models"))
    kindred.run("scan", formats)
    records = {record["path"]: record for record in kindred.export()}

    with (formats / "expected.csv").open(encoding="utf-8") as table:
        rows = {row.pop("path"): row for row in csv.DictReader(table)}
    disagreements = {
        (path, column)
        for path, row in rows.items()
        if suffix(path) in PICTURE_SUFFIXES | RAW_SUFFIXES
        for column, cell in row.items()
        if cell and not agrees(column, cell, records[str(formats / path)])
    }
    assert disagreements == KNOWN_GAPS
