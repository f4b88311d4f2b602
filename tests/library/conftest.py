import pytest

from tests.library.archives import name_faces, snapshot
from tests.making import import_folder


@pytest.fixture
def root(library, tmp_path):
    (tmp_path / "photos").mkdir()
    return tmp_path / "photos"


@pytest.fixture
def couple(root):
    """An imported photo of Anna and Ben, both named in Kindred."""
    path = root / "couple.jpg"
    snapshot(1, 5).save(path, quality=90)
    import_folder(root)
    name_faces(path, "Anna", "Ben")
    return path
