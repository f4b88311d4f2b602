"""Each kind of job, and the function that does it."""

import os
import time
from collections.abc import Callable

from clustering.types import Progress
from photoapp.ingest.scanning import SETTLE_SECONDS, scan_folder
from photoapp.ingest.sidecars import SIDECARS_JOB, write_sidecars
from photoapp.library.fields import unescaped
from photoapp.library.folders import SCAN_JOB, queue_scan
from photoapp.library.models import Folder
from photoapp.maintenance.nightly import BACKUP_JOB, back_up_tonight
from photoapp.people.face_models import MODELS_JOB, download_models
from photoapp.people.grouping.arrivals import group
from photoapp.people.grouping.runs import GROUP_JOB
from photoapp.people.review.spreading import SURVEY_JOB
from photoapp.people.review.survey import survey
from photoapp.people.summaries import refresh_everyone
from photoapp.search.indexing import INDEX_JOB, index_photos
from photoapp.videos.work import VIDEO_WORK


def scan(progress: Progress, folder_id: int, within: str = "", settle: bool = False) -> None:
    """`within` is a part of the folder, escaped. With `settle`, files still arriving must wait."""
    if not (folder := Folder.objects.filter(pk=folder_id).first()):
        refresh_everyone()  # It was removed, and its photos with it.
        return
    outcome = scan_folder(folder, progress, within=unescaped(within), settle=settle)
    if outcome.any_gone:
        refresh_everyone()
    if outcome.unsettled:
        time.sleep(SETTLE_SECONDS)
        queue_scan(folder.pk, os.path.commonpath(outcome.unsettled))


WORK: dict[str, Callable[..., object]] = {
    SCAN_JOB: scan,
    SIDECARS_JOB: write_sidecars,
    GROUP_JOB: group,
    MODELS_JOB: download_models,
    SURVEY_JOB: survey,
    BACKUP_JOB: back_up_tonight,
    INDEX_JOB: index_photos,
    **VIDEO_WORK,
}
