"""Each night, a copy of the database in the home, and a full backup if it has a folder."""

import logging
import shutil
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from clustering.types import Progress
from photoapp.base.errors import Refusal
from photoapp.library.fields import printable
from photoapp.library.models import Photo
from photoapp.maintenance import backups
from photoapp.maintenance.models import Backups

logger = logging.getLogger(__name__)

HOUR = 3
COPIES_KEPT = 5
RETRY = timedelta(hours=1)
PAUSED = (
    "This library was restored, so it does not yet replace what the backup folder holds. "
    "Save the folder below to go on, or name another."
)


def is_due() -> bool:
    """A night that the machine slept through is made up for. So is one that a wrong clock hid."""
    state, now = Backups.get(), timezone.localtime()
    night = (now - timedelta(hours=HOUR)).replace(hour=HOUR, minute=0, second=0, microsecond=0)
    since = now - RETRY if state.problem else night
    return not (state.tried and since <= state.tried <= now) and Photo.objects.exists()


def back_up_tonight(progress: Progress) -> None:
    progress("Backing up", 0, 0)
    problems = []
    for step in (_copy_database, _back_up_in_full):
        try:
            step()
        except (Refusal, DatabaseError, OSError) as error:
            logger.error("The nightly backup failed: %s", error)
            problems.append(str(error) if isinstance(error, Refusal) else f"{error}.")
    Backups.note(tried=timezone.now(), problem=" ".join(dict.fromkeys(problems)))


def choose_folder(folder: Path | None) -> None:
    """The first full backup follows at once, so that a folder that will not do is soon known."""
    if folder and folder.is_relative_to(settings.HOME):
        raise Refusal("A full backup belongs outside Kindred’s own folder, best on another drive.")
    try:
        if folder and str(folder) == Backups.get().folder:
            _check_mounted(folder)
        elif folder:
            folder.mkdir(mode=0o700, exist_ok=True)  # A parent that is absent may be a drive.
            backups.prepare(folder)
    except OSError as error:
        raise Refusal(f"Cannot write to {printable(folder or '')}: {error.strerror}.") from error
    Backups.note(folder=folder or "", paused=False, tried=None, problem="")


def copies() -> list[Path]:
    """The finished nightly copies, newest first."""
    found = settings.HOME.glob(f"backups/*-nightly/{backups.DATABASE}")
    return sorted((database.parent for database in found), reverse=True)


def _copy_database() -> None:
    """One a day, so that tries at a full backup do not push the older ones out."""
    last = Backups.get().last_copy
    if last and timezone.localdate(last) == timezone.localdate() and copies():
        return
    made = backups.safety_copy("nightly")
    Backups.note(last_copy=timezone.now())
    kept = [made, *(copy for copy in copies() if copy != made)][:COPIES_KEPT]
    for folder in set(settings.HOME.glob("backups/*-nightly")).difference(kept):
        shutil.rmtree(folder)


def _back_up_in_full() -> None:
    if not (state := Backups.get()).folder:
        return
    if state.paused:
        raise Refusal(PAUSED)
    _check_mounted(Path(state.folder))
    backups.back_up(Path(state.folder))
    Backups.note(last_full=timezone.now())


def _check_mounted(folder: Path) -> None:
    """Where a drive is not mounted, the backup would land on the very disk that it protects."""
    if not (folder / backups.MANIFEST).exists():
        raise Refusal(f"The backup in {printable(folder)} is not there. Is its drive plugged in?")
