import gc
import os

import django


def start_django() -> None:
    """The first call of every Kindred process."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "photoapp.settings"
    # The default has the collector search every module's objects over and over as they load.
    gc.set_threshold(50_000)
    django.setup()
