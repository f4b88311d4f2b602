"""The `kindred` command."""

import os
import pkgutil
import signal
import sys

from django.core.management import execute_from_command_line, load_command_class

from photoapp.base.errors import Refusal
from photoapp.base.startup import start_django
from photoapp.management import commands


def main() -> None:
    try:
        start_django()
        if sys.argv[1:] in ([], ["help"], ["-h"], ["--help"]):
            print("Usage: kindred COMMAND [--help]\n")
            for module in pkgutil.iter_modules(commands.__path__):
                print(f"  {module.name:<12}{load_command_class('photoapp', module.name).help}")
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
