"""The one seam between a table and the events above it: a match that an event has drawn has a referee."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.writes.operations import Operation

if TYPE_CHECKING:
    from scorekeeper.tables.access import Role, Writer


class Referee(Protocol):
    """For one writer and one match. The table is held during both calls, and either may raise to refuse."""

    @property
    def role(self) -> "Role":
        """What the event itself lets this writer do."""

    @property
    def takes_totals(self) -> bool:
        """Whether those who play the match may give its result without its hands."""

    def vet(self, writer: "Writer", operation: Operation, role: "Role") -> Operation:
        """The operation to carry out in its place. `role` is the writer's, with the table's rights."""

    def follow(self) -> bool:
        """Once a change is stored. Returns whether open pages should hear of more than the board."""


Finder = Callable[[StoredMatch, "Writer"], Referee | None]

_finders: list[Finder] = []


def provides_referees(find: Finder) -> Finder:
    _finders.append(find)
    return find


def referee_of(stored: StoredMatch, writer: "Writer") -> Referee | None:
    found = (find(stored, writer) for find in _finders) if stored.is_refereed else ()
    return next(filter(None, found), None)
