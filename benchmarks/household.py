"""A served library in daily use, with a note of everything that it has acknowledged."""

import io
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from itertools import count
from pathlib import Path

from PIL import Image

from benchmarks.harness.product import Kindred, Server
from benchmarks.harness.samples import att_faces
from benchmarks.harness.services import wait_until
from benchmarks.harness.visitor import Visitor

UNFINISHED = """
    SELECT id FROM jobs_task WHERE state IN ('queued', 'running')
    UNION ALL SELECT id FROM jobs_job WHERE state IN ('queued', 'running')
    UNION ALL SELECT id FROM people_face WHERE "grouping" = 0
"""


class Household:
    def __init__(self, kindred: Kindred, photos: Path) -> None:
        self.kindred, self.photos, self.numbers = kindred, photos, count()
        self.copied: set[str] = set()
        self.sent: dict[str, bytes] = {}
        self.unacknowledged: dict[str, bytes] = {}
        self.names: dict[int, str] = {}
        self.reclusterings = 0
        photos.mkdir()
        self.copy_photos(40)
        self.server: Server = kindred.start(photos)
        self.visitor = Visitor(self.server.url)
        self.visitor.set_up(self.server.setup_link)

    def copy_photos(self, how_many: int = 12) -> None:
        for _ in range(how_many):
            name, content = self._new_picture()
            (self.photos / name).write_bytes(content)
            self.copied.add(name)

    def upload(self) -> None:
        """Like the upload page, it sends again whatever was not acknowledged."""
        if not self.unacknowledged:
            self.unacknowledged.update([self._new_picture()])
        for name, content in list(self.unacknowledged.items()):
            if _attempt(self.visitor.upload, name, content):
                self.sent[name] = self.unacknowledged.pop(name)

    def answer(self) -> None:
        unnamed = self.kindred.query("SELECT id FROM people_face WHERE NOT confirmed ORDER BY id")
        for (face,) in unnamed[:1]:
            name = f"Relative {next(self.numbers) % 40}"
            if _attempt(self.visitor.name, face, name):
                self.names[face] = name

    def recluster(self) -> None:
        def ask() -> bool:
            return b"Reclustering: " in self.visitor.post("/admin/grouping/", method="auto")

        self.reclusterings += _attempt(ask)

    def settle(self) -> None:
        """Wait for the library to finish by itself. A server that died is started, and no more."""
        if self.server.process.poll() is not None:
            self.server = self.kindred.start(port=int(self.server.url.rpartition(":")[2]))
        while self.unacknowledged:
            self.upload()

        def is_done() -> bool:
            ((files,),) = self.kindred.query("SELECT count(*) FROM library_file")
            return files >= len(self.copied) + len(self.sent) and not self.kindred.query(UNFINISHED)

        wait_until(is_done)

    def harm(self) -> list[str]:
        """How the library differs from one that had no fault."""
        records, query = self.kindred.export(), self.kindred.query
        files = Counter(Path(record["path"]).name for record in records)
        names = {
            face["id"]: face["name"] for r in records for face in r["faces"] if face["confirmed"]
        }
        uploads = self.kindred.home.glob("uploads/family/*/*/*")
        applied = "SELECT id FROM people_reclustering WHERE state = 'applied' AND member_id > 0"
        checks = {
            "a file is lost or doubled": files == Counter([*self.copied, *self.sent]),
            "an upload differs": {path.name: path.read_bytes() for path in uploads} == self.sent,
            "a photo is doubled": len(query("SELECT id FROM library_photo")) == len(records),
            "a face is lost or doubled": all(
                (r["status"], len(r["faces"])) == ("ok", 1) for r in records
            ),
            "an answer is lost": self.names.items() <= names.items(),
            "a reclustering is lost": len(query(applied)) >= self.reclusterings,
            "a job failed": not query("SELECT id FROM jobs_job WHERE state = 'failed'"),
        }
        return [harm for harm, is_fine in checks.items() if not is_fine]

    def _new_picture(self) -> tuple[str, bytes]:
        """An AT&T face, in a file like no other."""
        number, saved = next(self.numbers), io.BytesIO()
        with Image.open(att_faces() / f"s{number % 40 + 1}/{number // 40 % 10 + 1}.pgm") as face:
            face.save(saved, "JPEG", quality=95, comment=str(number))
        return f"{number}.jpg", saved.getvalue()


def _attempt(request: Callable[..., bool], *arguments: object) -> bool:
    with suppress(OSError, HTTPException):
        return request(*arguments)
    return False
