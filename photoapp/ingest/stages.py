"""All that happens to a file, in order."""

from photoapp.ingest import faces, importing, scanning, sidecars
from photoapp.jobs.models import Priority
from photoapp.jobs.schedule import Chore, Stage
from photoapp.library.folders import SCAN_JOB
from photoapp.library.models import IMPORT_STAGE
from photoapp.people import face_models
from photoapp.people.face_models import FACES_STAGE, MODELS_JOB, TRACKS_STAGE
from photoapp.people.grouping import arrivals
from photoapp.people.grouping.runs import GROUP_JOB
from photoapp.people.spreading.survey import SURVEY_JOB, survey
from photoapp.people.summaries import SUMMARIES_JOB, refresh_everyone
from photoapp.search import indexing
from photoapp.videos import copying, pairing, searching

STAGES: list[Stage | Chore] = [
    Chore(SCAN_JOB, scanning.scan),
    Chore(MODELS_JOB, face_models.download_models, face_models.is_download_due),
    Stage(IMPORT_STAGE, importing.STEPS, version=1, priority=Priority.IMPORT),
    Stage(FACES_STAGE, faces.STEPS, version=2, priority=Priority.IMPORT),
    Stage(pairing.PAIRING_STAGE, pairing.STEPS, version=1, priority=Priority.URGENT),
    Stage(indexing.INDEX_STAGE, indexing.STEPS, version=2, priority=Priority.URGENT),
    Stage(TRACKS_STAGE, searching.STEPS, version=1, priority=Priority.IDLE),
    Stage(copying.COPY_STAGE, copying.STEPS, version=2, priority=Priority.IDLE, in_scan=False),
    Chore(GROUP_JOB, arrivals.group, arrivals.is_due),
    Chore(SURVEY_JOB, survey),
    Chore(SUMMARIES_JOB, refresh_everyone),
    Chore(sidecars.SIDECARS_JOB, sidecars.write_sidecars),
]
