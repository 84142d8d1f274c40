"""The `scorekeeper` command, which is also `manage.py`."""

import io
import os
import signal
import sys
from importlib import import_module
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error as DatabaseError

HELP = """\
usage: scorekeeper COMMAND [options]

  serve          Keep score: prints the address to open on a phone
  score FILE     Print the score sheets of a match file, or a spreadsheet's results
  links          List the groups with their owner and organiser links
  tables [LINK]  List the groups by use and size, or find the one that a link opens
  remove ID      Delete a group, and give its disk back
  backup FILE    Copy the whole installation into one file
  restore FILE   Replace the installation with a backup
  demo           Add a sample group with a season of matches, and a tournament
  rescore        Rebuild the stored results and statistics from the hands

"scorekeeper COMMAND --help" gives a command's options.
Django's own commands work too: "scorekeeper help --commands" lists them."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Any other encoding lacks some name's letters, and most lack the minus sign of a score.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # As Ctrl-C, so that drafts are cleared up. A container's first process would otherwise ignore it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        os._exit(1)  # The reader has left, as `head` does; an ordinary exit would try to flush again.
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImproperlyConfigured, DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_one_line(error))


def _run(arguments: list[str]) -> None:
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(HELP)
    elif arguments == ["--version"]:
        print(version("scorekeeper"))
    elif arguments[0] == "score":
        # Without loading the settings, which would make the data folder and the secret key.
        import_module("scorekeeper.management.commands.score").Command().run_from_argv(sys.argv)
    else:
        # Django would hold back a bad setting's error, and say that the command is unknown.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings"))
        execute_from_command_line(sys.argv)


def _one_line(error: Exception) -> str:
    words = " ".join(str(error).split())
    if isinstance(error, OSError) and error.strerror:
        return f"Cannot use {error.filename or 'the disk'}: {error.strerror}."
    return f"Cannot use the database: {words}" if isinstance(error, DatabaseError) else words
