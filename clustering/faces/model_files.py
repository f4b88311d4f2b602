"""Check, copy and download a recogniser's files: YuNet and SFace, unless others are named."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from clustering.types import Progress, quiet

PATIENCE_SECONDS = 20.0
"""For each step: connecting, an answer, the next bytes."""
STAGE = "Downloading the face models (MB)"
MEGABYTE = 10**6


@dataclass(frozen=True)
class ModelFile:
    repository: str
    name: str
    sha256: str
    size: int


YUNET = ModelFile(
    "opencv/face_detection_yunet",
    "face_detection_yunet_2023mar.onnx",
    "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
    size=232_589,
)
SFACE = ModelFile(
    "opencv/face_recognition_sface",
    "face_recognition_sface_2021dec.onnx",
    "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79",
    size=38_696_353,
)
FILES = (YUNET, SFACE)


class ModelError(Exception):
    """A model file is missing or damaged. The message is one line for the user."""


class HubUnreachable(ModelError):
    """The hub is switched off, out of reach, or did not send the file."""


def verify(folder: Path, *, files: Sequence[ModelFile] = FILES) -> None:
    """Raise ModelError unless `folder` holds the files, intact."""
    for model in files:
        path = folder / model.name
        try:
            intact = _is_intact(path, model)
        except OSError as error:
            raise ModelError(f"Cannot read the face model {path}: {error.strerror}.") from error
        if not intact:
            raise ModelError(f"The face model {path} is damaged: its SHA-256 is wrong.")


def lacking(folder: Path, *, files: Sequence[ModelFile] = FILES) -> list[ModelFile]:
    """The files that `folder` does not hold intact."""
    paths = {model: folder / model.name for model in files}
    return [m for m, path in paths.items() if not (path.is_file() and _is_intact(path, m))]


def copy(source: Path, folder: Path, *, files: Sequence[ModelFile] = FILES) -> None:
    """Copy from the folder `source` whichever files `folder` lacks."""
    verify(source, files=files)
    folder.mkdir(parents=True, exist_ok=True)
    for model in lacking(folder, files=files):
        _install(shutil.copyfile(source / model.name, _partial(model, folder)), model)


def download(
    folder: Path, progress: Progress = quiet, *, files: Sequence[ModelFile] = FILES
) -> None:
    """Fetch from the hub whichever files `folder` lacks, going on from where a last try ended."""
    folder.mkdir(parents=True, exist_ok=True)
    for model in lacking(folder, files=files):
        partial = _partial(model, folder)
        partial.touch()
        while (reached := partial.stat().st_size) < model.size:
            trouble = _fetch_more(model, partial, progress)
            if not trouble:
                break
            if partial.stat().st_size <= reached:
                raise HubUnreachable(f"Cannot download {model.name}: {trouble}.")
        try:
            _install(partial, model)
        except ModelError as error:
            raise HubUnreachable(error) from error


def _fetch_more(model: ModelFile, partial: Path, progress: Progress) -> str:
    """Append what the hub sends, and return why that broke off, if it did.

    `hf_hub_download` would throw its partial file away at a restart, and reports each 10 MB only.
    """
    from huggingface_hub import get_session, hf_hub_url
    from huggingface_hub.errors import OfflineModeIsEnabled
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    address = hf_hub_url(model.repository, model.name)
    rest = {"Range": f"bytes={partial.stat().st_size}-", "Accept-Encoding": "identity"}
    try:
        with get_session().stream("GET", address, headers=rest, timeout=PATIENCE_SECONDS) as answer:
            if not answer.is_success:
                return f"{answer.url.host} answered {answer.status_code}"
            resumed = answer.status_code == HTTPStatus.PARTIAL_CONTENT
            with partial.open("ab" if resumed else "wb") as file:
                for block in answer.iter_bytes():
                    file.write(block)
                    progress(STAGE, file.tell() // MEGABYTE, model.size // MEGABYTE)
    except OfflineModeIsEnabled:
        return "HF_HUB_OFFLINE is set"
    except httpx.TimeoutException:
        return "no answer in time"
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return str(error).rstrip(".")
    return ""


def _partial(model: ModelFile, folder: Path) -> Path:
    return folder / f"{model.name}.partial"


def _install(partial: Path, model: ModelFile) -> None:
    """Give the file its name only if it is whole and intact."""
    if not _is_intact(partial, model):
        partial.unlink()
        raise ModelError(f"The face model {model.name} arrived damaged.")
    partial.replace(partial.with_name(model.name))


def _is_intact(path: Path, model: ModelFile) -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == model.sha256
