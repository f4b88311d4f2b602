"""A box of scans that Mum has uploaded."""

from datetime import datetime, timedelta
from random import Random

from PIL import Image

from clustering.types import quiet
from photoapp.ingest.scanning import scan
from photoapp.uploads.layout import root_for, root_path
from tests.making import finish_work

# The first day has more than a page loads at once.
DAYS = {datetime(2024, 3, 9): 200} | {datetime(year, 5, 1): 4 for year in (2021, 2022, 2023)}


def prepare(mum):
    root, folder = root_for(mum, private=False), root_path(mum, private=False)
    moments = [day + timedelta(minutes=n) for day, size in DAYS.items() for n in range(size)]
    for number, taken in enumerate(moments):
        picture = Image.new("RGB", (Random(number).choice((24, 40, 45)), 30), (number, 120, 90))
        picture.save(folder / f"scan_{taken:%Y%m%d_%H%M%S}.png")
    scan(quiet, folder_id=root.pk)
    finish_work()
