"""A match that an event has drawn has a referee, with a say in every write. The events app provides it."""

from collections.abc import Callable
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import Sheet
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.writes.transactions import Writer


class Referee(Protocol):
    """Follows one write, while the table is held. Any step can raise to refuse it."""

    def admit(self) -> int | None:
        """In place of the table's check of the writer's right. Returns the id of their grant."""

    def check_open(self) -> None:
        """For a write that is not a repeat."""

    def review(self, old: Match, sheet: Sheet) -> Sheet:
        """Before a change is stored. Returns what to store."""

    def follow(self) -> None:
        """After it is."""


def referee_of(stored: StoredMatch, writer: Writer, place: object = None) -> Referee | None:
    """`place` is what the events app has already found out about the two, if that still holds."""
    if not stored.is_refereed:
        return None
    referee: Callable[[StoredMatch, Writer, object], Referee] = import_string(settings.MATCH_REFEREE)
    return referee(stored, writer, place)
