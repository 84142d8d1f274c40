"""Entrants as they were given, and what a list of them must keep to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from scorekeeper.draws import MAX_ENTRANTS
from scorekeeper.formats import values
from scorekeeper.formats.names import LONGEST_NAME, folded, is_visible
from scorekeeper.rules.errors import RuleError

ENTRANT_KEYS = frozenset({"name", "players", "joined", "withdrew", "paused"})


class Listed(NamedTuple):
    """An entrant as it was given. Either part may be empty."""

    name: str
    players: tuple[str, ...] = ()

    def completed(self, *, in_pairs: bool) -> "Listed":
        """A team that is known only by its name gets players who are named after it."""
        players = self.players or (self._stand_ins if in_pairs else (self.name,))
        name = self.name or " & ".join(players)
        if len(players) != 1 + in_pairs:
            wanted = "a pair, with two players" if in_pairs else "one player"
            raise RuleError(f"Each entrant is {wanted}, but {name} has {len(players)}.", field="entrants")
        return Listed(name, players)

    @property
    def has_own_name(self) -> bool:
        return self.name != " & ".join(self.players)

    @property
    def has_players_to_show(self) -> bool:
        """Whether they say anything that the name does not."""
        return self.has_own_name and self.players != self._stand_ins

    @property
    def _stand_ins(self) -> tuple[str, ...]:
        return tuple(f"{self.name[: LONGEST_NAME - 2].rstrip()} {place}" for place in (1, 2))


class NameTaken(RuleError):
    def __init__(self, message: str, name: str) -> None:
        super().__init__(message.format(name), field="entrants")
        self.name = name


def check_entrants(entrants: Sequence[Listed]) -> None:
    """Any two may meet, and a player's name is their whole identity in the history."""
    check_count(len(entrants))
    for names, advice in (
        ([each.name for each in entrants], "Two entrants are called {}. Add an initial or a word to one."),
        (
            [name for each in entrants for name in each.players],
            "Two players are called {}. Add an initial to one.",
        ),
    ):
        seen = set()
        for name in names:
            if not is_visible(name):
                raise RuleError("An entrant or a player has no name.", field="entrants")
            if folded(name) in seen:
                raise NameTaken(advice, name)
            seen.add(folded(name))


def check_count(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        message = f"An event can have at most {MAX_ENTRANTS} entrants, and that makes {entrants:,}."
        raise RuleError(message, field="entrants")


def read_entrant(written: Any) -> Listed:
    found = (
        {"name": written} if isinstance(written, str) else values.fields(written, "An entrant", ENTRANT_KEYS)
    )
    if len(listed := values.items(found.get("players"), '"players"')) > 2:
        raise RuleError(f"An entrant is one player or two, not {len(listed)}.", field="entrants")
    players = tuple(values.text(each, "A player's name", LONGEST_NAME) for each in listed)
    is_default = found.get("name") == " & ".join(players)
    name = "" if is_default else values.text(found.get("name"), "An entrant's name", LONGEST_NAME)
    if not (name or players):
        raise RuleError('An entrant needs "players" or a "name".', field="entrants")
    return Listed(name, players)
