from typing import TYPE_CHECKING, Any

from django.apps import AppConfig

if TYPE_CHECKING:
    from photoapp.library.models import Photo


class PeopleConfig(AppConfig):
    name = "photoapp.people"

    def ready(self) -> None:
        from photoapp.library.audiences import joined_twin

        joined_twin.connect(_copy_names)


def _copy_names(photo: "Photo", twin: "Photo", **_: Any) -> None:
    from photoapp.people.tags import copy_names  # It is too slow to import at every start.

    copy_names(photo, twin)
