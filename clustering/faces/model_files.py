"""The YuNet and SFace files: check, copy and download them."""

import hashlib
import os
import shutil
import tempfile
import urllib.request
from concurrent.futures import Future
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from threading import Thread
from typing import BinaryIO

HUB = "https://huggingface.co"
PATIENCE_SECONDS = 3.0
STALL_SECONDS = 20.0  # Once the hub has answered, a hiccup should not cost the whole download.


@dataclass(frozen=True)
class ModelFile:
    repository: str
    name: str
    sha256: str


YUNET = ModelFile(
    "opencv/face_detection_yunet",
    "face_detection_yunet_2023mar.onnx",
    "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
)
SFACE = ModelFile(
    "opencv/face_recognition_sface",
    "face_recognition_sface_2021dec.onnx",
    "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79",
)
FILES = (YUNET, SFACE)


class ModelError(Exception):
    """A model file is missing or damaged. The message is one line for the user."""


class HubUnreachable(ModelError):
    """The hub is switched off, out of reach, or did not send the file."""


def verify(folder: Path) -> None:
    """Raise ModelError unless `folder` holds both files, intact."""
    for model in FILES:
        path = folder / model.name
        try:
            intact = _is_intact(path, model)
        except OSError as error:
            raise ModelError(f"Cannot read the face model {path}: {error.strerror}.") from error
        if not intact:
            raise ModelError(f"The face model {path} is damaged: its SHA-256 is wrong.")


def copy(source: Path, folder: Path) -> None:
    """Copy from the folder `source` whichever files `folder` does not already hold intact."""
    verify(source)
    for model in _lacking(folder):
        with (source / model.name).open("rb") as stream:
            _install(stream, model, folder)


def download(folder: Path) -> None:
    """Fetch from the hub whichever files `folder` does not already hold intact."""
    for model in _lacking(folder):
        if os.environ.get("HF_HUB_OFFLINE", "").upper() in {"1", "ON", "YES", "TRUE"}:
            raise HubUnreachable("The face models were not downloaded: HF_HUB_OFFLINE is set.")
        hub = (os.environ.get("HF_ENDPOINT") or HUB).rstrip("/")
        try:
            with _open(f"{hub}/{model.repository}/resolve/main/{model.name}") as response:
                _install(response, model, folder)
        except (OSError, HTTPException, ValueError, ModelError) as error:
            reason = str(error).rstrip(".") or "no answer in time"
            raise HubUnreachable(f"Cannot download {model.name} from {hub}: {reason}.") from error


def _lacking(folder: Path) -> list[ModelFile]:
    paths = {model: folder / model.name for model in FILES}
    return [m for m, path in paths.items() if not (path.is_file() and _is_intact(path, m))]


def _open(url: str) -> BinaryIO:
    """Open `url` within one deadline. A socket timeout covers neither DNS nor further addresses."""
    answer: Future[BinaryIO] = Future()

    def ask() -> None:
        try:
            answer.set_result(urllib.request.urlopen(url, timeout=STALL_SECONDS))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=ask, daemon=True).start()
    return answer.result(PATIENCE_SECONDS)


def _install(stream: BinaryIO, model: ModelFile, folder: Path) -> None:
    """Give the file its name only when it is whole and intact."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        partial = Path(scratch) / model.name
        with partial.open("wb") as target:
            shutil.copyfileobj(stream, target)
        if not _is_intact(partial, model):
            raise ModelError(f"The face model {model.name} arrived damaged.")
        partial.replace(folder / model.name)


def _is_intact(path: Path, model: ModelFile) -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == model.sha256
