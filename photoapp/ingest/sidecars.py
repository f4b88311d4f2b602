"""Writing the confirmed names beside the photos, where other programs find them."""

from django.db.models import QuerySet

from clustering.types import Progress
from photoapp.base.errors import Refusal, Unreadable
from photoapp.formats.geometry import CLOCKWISE, INVERSE
from photoapp.formats.tags import Region
from photoapp.formats.writing import write_names
from photoapp.ingest.scanning import UNPLUGGED, scan_folder
from photoapp.library.models import File, Folder, Photo
from photoapp.library.originals import read_original
from photoapp.people.models import Constraint, Face

SIDECARS_JOB = "sidecars"


def write_sidecars(progress: Progress, folder_id: int) -> int:
    """Returns how many sidecars changed. One that fails does not stop the rest."""
    if not (folder := Folder.objects.filter(pk=folder_id).first()):
        return 0
    # What another program has written since the last scan must be read before it is replaced.
    scan_folder(folder, progress)
    if folder.problem == UNPLUGGED:
        raise Refusal(f"Names were not written to {folder}. {UNPLUGGED}")
    spoken_of = _statements().values("face__photo")
    files = folder.files.filter(status=File.Status.OK, photo__kind="photo", photo__in=spoken_of)
    ids = list(files.order_by("directory", "name").values_list("pk", flat=True))
    written, failures = 0, []
    for done, pk in enumerate(ids):
        progress("Writing names to sidecars", done, len(ids))
        if file := folder.files.select_related("photo").filter(pk=pk).first():
            try:
                written += _write(file)
            except Unreadable as error:
                failures.append(f"{file}: {error}")
    if failures:
        more = f" And {len(failures) - 3:,} more." if len(failures) > 3 else ""
        raise Refusal(f"Names were not written for {' '.join(failures[:3])}{more}")
    return written


def _statements() -> QuerySet[Constraint]:
    return Constraint.objects.exclude(kind=Constraint.Kind.UNSURE).filter(face__isnull=False)


def _write(file: File) -> bool:
    if file.is_waiting or not file.photo:
        raise Unreadable("It has changed, and waits to be read. Try again in a moment.")
    size = (file.photo.width, file.photo.height)
    upright_size = size[::-1] if file.photo.turns % 2 else size
    return write_names(file.path, read_original(file), _regions(file.photo), upright_size)


def _regions(photo: Photo) -> list[Region]:
    """On the file's own picture. A face whose name was taken back has an empty one."""
    spoken_of = _statements().filter(face__photo=photo).values("face")
    faces = photo.faces.exclude(origin=Face.Origin.UNSEEN).filter(pk__in=spoken_of)
    back = INVERSE[CLOCKWISE[photo.turns]]
    return [
        Region(face.person.name if face.confirmed and face.person else "", face.box.turned(back))
        for face in faces.select_related("person").order_by("pk")
    ]
