"""What Scorekeeper's own commands share."""

import sys

from django.core.management.base import BaseCommand, CommandError

DJANGOS_OPTIONS = {
    *("--version", "--verbosity", "--settings", "--pythonpath"),
    *("--traceback", "--no-color", "--force-color"),
}


class HostCommand(BaseCommand):
    """Its help and its refusals are for a host, who need not know Django."""

    requires_system_checks = []
    suppressed_base_arguments = DJANGOS_OPTIONS

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv([*argv[:2], "--traceback", *argv[2:]])
        except CommandError as refusal:
            if "--traceback" in argv:
                raise
            sys.exit(str(refusal))  # Django would put the name of its class first.
