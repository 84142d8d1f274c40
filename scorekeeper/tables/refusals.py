"""Why a write was not made. Each message is a sentence for the table."""

from scorekeeper.rules.hand import Hand
from scorekeeper.words import Words


class Refusal(Exception):
    status = 422


class NoRight(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409

    def __init__(self, message: Words, stored: Hand | None = None) -> None:
        super().__init__(message)
        self.stored = stored
