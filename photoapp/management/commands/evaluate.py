import json
from argparse import ArgumentParser
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command

from clustering.faces import model_files
from photoapp.base.errors import Refusal
from photoapp.evaluation.labels import Labels
from photoapp.evaluation.relative import Relative
from photoapp.library.folders import checked
from photoapp.management.base import KindredCommand, add_method_arguments, whole_number
from photoapp.management.scratch import in_scratch_library
from photoapp.people.face_models import models_folder
from photoapp.people.grouping import runs
from photoapp.people.models import Recognition


class Command(KindredCommand):
    help = "Score the grouping on a folder with one subfolder for each person."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="FOLDER")
        add_method_arguments(parser)
        parser.add_argument(
            "--answers",
            type=whole_number(least=0),
            default=0,
            metavar="N",
            help="let the labels answer this many review questions first",
        )
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(
        self,
        *,
        folder: str,
        method: str,
        people: int | None,
        answers: int,
        as_json: bool,
        **_: object,
    ) -> None:
        root = checked(folder)
        scores = in_scratch_library(_models(), evaluate, root, method, people, answers)
        if as_json:
            self.stdout.write(json.dumps(scores))
            return
        for name, value in scores.items():
            self.stdout.write(f"{name:<18}{round(value, 4) if isinstance(value, float) else value}")


def evaluate(root: Path, method: str, people: int | None, answers: int) -> dict[str, Any]:
    call_command("scan", str(root), stdout=StringIO())
    labels = Labels.read(root)
    if not labels.people:
        raise Refusal(f"{root} has no subfolders with pictures. Give each person one.")
    if method != "auto" or people:
        call_command("recluster", method=method, people=people, stdout=StringIO())
        if worse := runs.waiting():  # Face tags in the files can show it to be so.
            runs.apply(worse)
    spent = max(Relative(labels).review(answers), default=0)
    return labels.score() | {
        "pictures": len(labels.people),
        "people": len(set(labels.people)),
        "undetected": labels.faces.count(None),
        "method": method,
        "models": Recognition.get().active,
        "answers": spent,
    }


def _models() -> str:
    """The library's own copy of the models spares a download."""
    if not settings.FACE_MODELS:
        with suppress(model_files.ModelError):
            model_files.verify(models_folder())
            return str(models_folder())
    return settings.FACE_MODELS
