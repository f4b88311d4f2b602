"""What reading a file hands on to storing it."""

from copy import copy
from dataclasses import dataclass, field

from photoapp.formats.geometry import CLOCKWISE
from photoapp.formats.metadata import Metadata
from photoapp.formats.regions import merge
from photoapp.formats.tags import Region
from photoapp.ingest.damage import Outline
from photoapp.ingest.privacy import Placing
from photoapp.library.models import Photo
from photoapp.people import intake
from photoapp.videos.intake import Motion


@dataclass
class Reading:
    digest: str
    outline: Outline
    metadata: Metadata
    placing: Placing
    known: Photo | None = None
    """The photo that the file holds, as the reading found it. None if it is new."""
    shown: Photo | None = None
    """The photo as it is to be shown, if the file had to be decoded."""
    search: intake.Search | None = None
    inherited: list[Region] = field(default_factory=list)
    """The names in the photo of which this is an edited copy."""
    motion: Motion = field(default_factory=Motion)

    def to_show(self, kind: str = "photo") -> Photo:
        """The known photo's copy, or a new one."""
        audience = self.placing.audience._asdict()
        return copy(self.known) or Photo(first_digest=self.digest, kind=kind, **audience)

    def regions(self, photo: Photo) -> tuple[Region, ...]:
        """The names for the photo's faces, as it is shown."""
        orientation = CLOCKWISE[photo.turns]
        own = (Region(name, box.turned(orientation)) for name, box in self.metadata.regions)
        return merge(self.inherited, own)
