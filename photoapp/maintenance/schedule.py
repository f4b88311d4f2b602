"""All the background work. The setting SCHEDULE names it to the queue, which lies far below."""

from photoapp.ingest.stages import STAGES
from photoapp.jobs.schedule import Chore
from photoapp.maintenance import nightly

SCHEDULE = [*STAGES, Chore("backup", nightly.back_up_tonight, nightly.is_due)]
