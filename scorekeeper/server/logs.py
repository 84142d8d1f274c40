"""What reaches the log, and what never may."""

import logging
import re
from asyncio import CancelledError

QUIET_SECONDS = 60

_IN_A_PATH = r"(?<=/m/)[\w-]+|(?<=/t/)[\w-]+|(?<=/join/)[\w-]+|(?<=/own/)[\w-]+|(?<=/matches/)[\w-]+"
_ANYWHERE = r"[a-z2-7]{20,}"
_SECRET = re.compile(f"{_IN_A_PATH}|{_ANYWHERE}")


class DiscreetFormatter(logging.Formatter):
    """Whoever holds a link can open it, so none may reach a log, even inside a traceback."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("…", super().format(record))


class QuietFilter(logging.Filter):
    """During an outage every phone retries, and each try fails in the same words."""

    _last_said = ""
    _said_at = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info:
            # A stalled request is cancelled when the server stops, which is no fault.
            return not isinstance(record.exc_info[1], CancelledError)
        if record.levelno < logging.WARNING:
            return True
        if record.getMessage() == self._last_said and record.created < self._said_at + QUIET_SECONDS:
            return False
        self._last_said, self._said_at = record.getMessage(), record.created
        return True
