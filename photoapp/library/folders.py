"""The roots of the library."""

import os
from pathlib import Path

from django.db import transaction

from photoapp.errors import Refusal
from photoapp.library.fields import printable
from photoapp.library.models import Folder


def checked(path: str | Path) -> Path:
    """The real place of a folder that can be read."""
    root = Path(path).expanduser().resolve()
    try:
        os.scandir(root).close()
    except FileNotFoundError:
        raise Refusal(f"The folder {printable(root)} does not exist.") from None
    except OSError as error:
        raise Refusal(f"Cannot read the folder {printable(root)}: {error.strerror}.") from None
    return root


@transaction.atomic
def add_folder(root: Path) -> Folder:
    """The root that covers this folder. Roots never nest, so each file is listed once."""
    known = list(Folder.objects.all())
    for folder in known:
        if root.is_relative_to(folder.path):
            return folder
    added = Folder.objects.create(path=str(root))
    for folder in known:
        if Path(folder.path).is_relative_to(root):
            folder.files.update(folder=added)
            folder.delete()
    return added
