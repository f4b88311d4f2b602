"""Each kind of job, and the function that does it."""

from collections.abc import Callable

from photoapp.albums.indexing import INDEX_JOB, index_photos
from photoapp.jobs.queue import Progress
from photoapp.library.models import Folder
from photoapp.library.scanning import SCAN_JOB, scan_folder
from photoapp.people.face_models import MODELS_JOB, change_models
from photoapp.people.grouping.arrivals import group
from photoapp.people.grouping.runs import GROUP_JOB
from photoapp.people.review.spreading import SURVEY_JOB
from photoapp.people.review.survey import survey
from photoapp.people.summaries import refresh_everyone


def scan(progress: Progress, folder_id: int) -> None:
    folder = Folder.objects.filter(pk=folder_id).first()
    if folder and scan_folder(folder, progress):
        refresh_everyone()


WORK: dict[str, Callable[..., None]] = {
    SCAN_JOB: scan,
    GROUP_JOB: group,
    MODELS_JOB: change_models,
    SURVEY_JOB: survey,
    INDEX_JOB: index_photos,
}
