"""Run in a library's own process: imports six real photos, and adds years before them."""

from datetime import date, datetime, timedelta
from pathlib import Path

from PIL import Image

from benchmarks.harness.samples import att_faces
from photoapp.library.models import Photo
from photoapp.library.renditions import save_rendition
from photoapp.management.base import open_library
from photoapp.people import answers
from photoapp.people.models import Face, Person
from tests.making import import_folder, say

# One day has more than fits in a stretch.
DAYS = {datetime(2000 + year, 6, 1): 45 for year in range(18)} | {datetime(2018, 6, 1): 200}


def prepare():
    open_library()
    folder = Path("photos").absolute()
    folder.mkdir()
    for day in range(1, 7):
        picture = Image.open(att_faces() / f"s4/{day}.pgm")
        picture.save(folder / f"zoe 2020-06-0{day}.jpg", quality=95)
    import_folder(folder)
    say(answers.move, faces=list(Face.objects.all()), name="Zoë")
    Person.objects.filter(name="Zoë").update(born=date(2010, 1, 1))

    moments = [day + timedelta(minutes=n) for day, size in DAYS.items() for n in range(size)]
    photos = Photo.objects.bulk_create(
        Photo(
            # The same version, so that one pair of renditions serves them all.
            digest=f"{number:064}",
            name=f"old-{number}.jpg",
            width=(400, 225, 450)[number % 7 % 3],
            height=300,
            taken=taken,
            changed=False,
        )
        for number, taken in enumerate(moments)
    )
    for name in ("thumbnail", "preview"):
        save_rendition(photos[0], name, Image.new("RGB", (40, 30), "tan"))
