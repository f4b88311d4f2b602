"""The `kindred` command."""

import gc
import os
import pkgutil
import signal
import sys

import django
from django.core.management import execute_from_command_line, load_command_class

from photoapp.errors import Refusal
from photoapp.management import commands


def start_django() -> None:
    """The first call of every Kindred process."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "photoapp.settings"
    # The default has the collector search every module's objects over and over as they load.
    gc.set_threshold(50_000)
    django.setup()


def main() -> None:
    try:
        start_django()
        if sys.argv[1:] in ([], ["help"], ["-h"], ["--help"]):
            print_commands()
        else:
            execute_from_command_line(["kindred", *sys.argv[1:]])
    except Refusal as refusal:
        sys.exit(f"kindred: {' '.join(str(refusal).splitlines())}")
    except KeyboardInterrupt:
        print("\nStopped. The same command carries on from here.", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Exiting normally would flush and fail again.
        os._exit(128 + signal.SIGPIPE)
    except OSError as error:
        sys.exit(f"kindred: {error}")


def print_commands() -> None:
    print("Usage: kindred COMMAND [--help]\n")
    for module in pkgutil.iter_modules(commands.__path__):
        print(f"  {module.name:<12}{load_command_class('photoapp', module.name).help}")
