"""A small library with made-up dates, places and names.

The faces are from the Database of Faces, AT&T Laboratories Cambridge. The other pictures ship with
scikit-image and are CC0 or in the public domain: the cat by Stefan van der Walt, the coffee by
Rachel Michetti, the cameraman by Lav Varshney, the rocket by SpaceX, and
the astronaut and the galaxies by NASA.
"""

from datetime import datetime, timedelta
from importlib.util import find_spec
from pathlib import Path

from PIL import ExifTags, Image, ImageOps

from benchmarks.harness.samples import att_faces

PEOPLE = {"Anna": 10, "Grandpa": 34, "Ben": 1, "Zoë": 8, "Tom": 22, "Clara": 35, "Sam": 5}
LISBON = {1: "N", 2: (38, 42, 36), 3: "W", 4: (9, 8, 24)}
OUTINGS = {
    datetime(2024, 8, 17, 18): [
        *(("coffee.png", 3, 2), ("rocket.jpg", 3, 4), ("chelsea.png", 3, 2)),
        *(("astronaut.png", 1, 1), ("hubble_deep_field.jpg", 3, 2)),
    ],
    datetime(2024, 5, 4, 15): [("chelsea.png", 1, 1), ("camera.png", 4, 3)],
    datetime(2024, 3, 9, 11): [("rocket.jpg", 16, 9), ("coffee.png", 1, 1)],
}


def write_pictures(folder: Path) -> Path:
    folder.mkdir()
    samples = Path(find_spec("skimage").origin).parent / "data"
    for start, pictures in OUTINGS.items():
        for number, (name, across, down) in enumerate(pictures):
            picture = ImageOps.fit(Image.open(samples / name), (400 * across // down, 400))
            _save(picture, folder / f"{start:%m%d}-{number}.jpg", start - timedelta(hours=number))

    for turn in range(10):
        taken = datetime(2023, 12, 25, 14) - timedelta(days=97 * turn)
        faces = {name: att_faces() / f"s{who}/{turn + 1}.pgm" for name, who in PEOPLE.items()}
        groups = [["Anna", "Grandpa"], ["Ben", "Zoë", "Tom"], ["Clara"], ["Sam"]]
        if turn % 3 == 1:
            groups = [["Anna", "Ben"], ["Grandpa"], ["Zoë", "Clara", "Sam"]]
        for names in groups[: None if turn < 5 else 1]:
            picture = Image.new("L", (276 * len(names), 336))
            for place, name in enumerate(names):
                picture.paste(Image.open(faces[name]).resize((276, 336)), (276 * place, 0))
            _save(picture, folder / f"{' '.join(names)} {turn}.jpg", taken)
    return folder


def _save(picture: Image.Image, path: Path, taken: datetime) -> None:
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{taken:%Y:%m:%d %H:%M:%S}"
    exif.get_ifd(ExifTags.IFD.GPSInfo).update(LISBON)
    picture.convert("RGB").save(path, exif=exif, quality=92)
