"""Entrants as they were given, and what a list of them must keep to."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from scorekeeper.draws import MAX_ENTRANTS
from scorekeeper.formats import values
from scorekeeper.formats.names import LONGEST_NAME, folded, is_visible
from scorekeeper.rules.errors import RuleError
from scorekeeper.words import Phrase, counted, grouped, phrase

ENTRANT_KEYS = frozenset({"name", "players", "joined", "withdrew", "paused", "queued_at"})


class Listed(NamedTuple):
    """An entrant as it was given. Either part may be empty."""

    name: str
    players: tuple[str, ...] = ()

    def completed(self, *, in_pairs: bool) -> "Listed":
        """A team that is known only by its name gets players who are named after it."""
        players = self.players or (self._stand_ins if in_pairs else (self.name,))
        name = self.name or " & ".join(players)
        if len(players) != 1 + in_pairs:
            given = {"name": name, "number": len(players)}
            raise RuleError(
                phrase("Each entrant is a pair, with two players, but %(name)s has %(number)s.", **given)
                if in_pairs
                else phrase("Each entrant is one player, but %(name)s has %(number)s.", **given),
                field="entrants",
            )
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
    def __init__(self, message: Phrase, name: str) -> None:
        super().__init__(message, field="entrants")
        self.name = name


def check_entrants(entrants: Sequence[Listed]) -> None:
    """Any two may meet, and a player's name is their whole identity in the history."""
    check_count(len(entrants))
    if name := _repeated(each.name for each in entrants):
        raise NameTaken(
            phrase("Two entrants are called %(name)s. Add an initial or a word to one.", name=name), name
        )
    if name := _repeated(player for each in entrants for player in each.players):
        raise NameTaken(phrase("Two players are called %(name)s. Add an initial to one.", name=name), name)


def _repeated(names: Iterable[str]) -> str:
    seen = set()
    for name in names:
        if not is_visible(name):
            raise RuleError(phrase("An entrant or a player has no name."), field="entrants")
        if folded(name) in seen:
            return name
        seen.add(folded(name))
    return ""


def check_count(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        message = counted(
            "An event can have at most %(count)s entrant, and that makes %(number)s.",
            "An event can have at most %(count)s entrants, and that makes %(number)s.",
            MAX_ENTRANTS,
            number=grouped(entrants),
        )
        raise RuleError(message, field="entrants")


def read_entrant(written: Any) -> Listed:
    found = (
        {"name": written}
        if isinstance(written, str)
        else values.fields(written, phrase("An entrant"), ENTRANT_KEYS)
    )
    if len(listed := values.items(found.get("players"), '"players"')) > 2:
        raise RuleError(
            phrase("An entrant is one player or two, not %(number)s.", number=len(listed)), field="entrants"
        )
    players = tuple(values.text(each, phrase("A player's name"), LONGEST_NAME) for each in listed)
    is_default = found.get("name") == " & ".join(players)
    name = "" if is_default else values.text(found.get("name"), phrase("An entrant's name"), LONGEST_NAME)
    if not (name or players):
        raise RuleError(phrase('An entrant needs "players" or a "name".'), field="entrants")
    return Listed(name, players)
