"""Small family archives on disk, made of the AT&T faces."""

import numpy as np
from PIL import Image

from benchmarks.harness.samples import att_faces
from photoapp.formats.geometry import Box
from photoapp.library.models import File
from photoapp.people import answers
from tests.making import say

SIZE = 480, 320
LEFT, RIGHT = Box(0.14, 0.3, 0.2, 0.34), Box(0.64, 0.3, 0.2, 0.34)
"""About where the two faces of a `snapshot` are."""


def snapshot(*people, backdrop=0):
    """One or two people side by side, before blurred blotches that `backdrop` chooses."""
    blotches = np.random.default_rng(backdrop).integers(60, 200, (8, 12, 3), np.uint8)
    image = Image.fromarray(blotches).resize(SIZE, Image.Resampling.BICUBIC)
    for person, left in zip(people, (55, 295), strict=False):
        image.paste(Image.open(att_faces() / f"s{person}/1.pgm").resize((120, 146)), (left, 65))
    return image


def file_at(path):
    return File.objects.get(directory=str(path.parent), name=path.name)


def photo_at(path):
    return file_at(path).photo


def faces_in(path):
    return list(photo_at(path).faces.filter(dismissed=False).order_by("x", "y"))


def names_in(path):
    """The confirmed names, from left to right."""
    return [face.person.name if face.confirmed else None for face in faces_in(path)]


def name_faces(path, *names):
    for face, name in zip(faces_in(path), names, strict=True):
        say(answers.move, faces=[face], name=name, overrule=True)


def fingerprint(root):
    """Every file's bytes and times. Reading may move only the time of access."""
    files = (path for path in root.rglob("*") if path.is_file())
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_ctime_ns)
        for path in files
    }
