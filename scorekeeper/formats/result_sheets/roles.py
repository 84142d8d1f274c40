"""What each column holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.formats.results import MOST_SIDES
from scorekeeper.formats.values import unknown
from scorekeeper.words import Words, phrase, phrase_in

NOTHING, DATE, TITLE, GAME, PLAYER = "-", "date", "title", "game", "player"
WINNERS, LOSERS, WINNER, SCORE = "winners", "losers", "winner", "score"
SIDES = tuple(f"side{number}" for number in range(1, MOST_SIDES + 1))
TOTALS = tuple(f"total{number}" for number in range(1, MOST_SIDES + 1))
ROLES = {
    NOTHING: phrase("Not used"),
    DATE: phrase("Date"),
    TITLE: phrase("Title"),
    **{role: phrase("Side %(number)s", number=number) for number, role in enumerate(SIDES[:2], 1)},
    **{role: phrase("Total of side %(number)s", number=number) for number, role in enumerate(TOTALS[:2], 1)},
    WINNERS: phrase("Winners"),
    LOSERS: phrase("Losers"),
    PLAYER: phrase("This player’s total"),
    SCORE: phrase("Both totals"),
    WINNER: phrase("Which side won"),
    GAME: phrase("Game"),
    **{role: phrase("Side %(number)s", number=number) for number, role in enumerate(SIDES[2:], 3)},
    **{role: phrase("Total of side %(number)s", number=number) for number, role in enumerate(TOTALS[2:], 3)},
}
_SIDE_OF = {WINNERS: SIDES[0], LOSERS: SIDES[1]}


def roles_in(written: str) -> tuple[str, ...]:
    """As in "date,side1,side2,total1,total2"."""
    roles = tuple("".join(each.lower().split()) or NOTHING for each in written.split(","))
    for role in roles:
        if role not in ROLES:
            raise unknown(phrase_in("kind of word", "role of a column"), role, ROLES)
    return roles


@dataclass(frozen=True)
class Layout:
    roles: Sequence[str]  # By column.

    def columns(self, role: str) -> list[int]:
        return self._columns.get(role, [])

    @cached_property
    def _columns(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for column, role in enumerate(self.roles):
            found.setdefault(_SIDE_OF.get(role, role), []).append(column)
        return found

    @cached_property
    def sides(self) -> list[list[int]]:
        """The columns of each side's names."""
        return self._numbered(SIDES)

    @cached_property
    def totals(self) -> list[list[int]]:
        return self._numbered(TOTALS)

    @cached_property
    def figures(self) -> list[int]:
        """Every column that holds one total."""
        return [column for columns in (*self.totals, self.columns(PLAYER)) for column in columns]

    @cached_property
    def wanted(self) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role != NOTHING]

    def _numbered(self, roles: Sequence[str]) -> list[list[int]]:
        last = max((number for number, role in enumerate(roles, 1) if self.columns(role)), default=0)
        return [self.columns(role) for role in roles[:last]]

    @property
    def fault(self) -> Words:
        """Why no row could be read with these roles."""
        for role in (DATE, GAME, SCORE, WINNER, *TOTALS):
            if len(self.columns(role)) > 1:
                return phrase("Only one column can be “%(role)s”.", role=ROLES[role])
        return self._fault_of_players() if self.columns(PLAYER) else self._fault_of_sides()

    def _fault_of_players(self) -> Words:
        if self.sides or self.totals or self.columns(SCORE):
            return phrase(
                "A sheet has either a column for each player, or columns for the sides and their totals."
            )
        return (
            "" if len(self.columns(PLAYER)) > 1 else phrase("At least two columns must be players’ totals.")
        )

    def _fault_of_sides(self) -> Words:
        sides = max(2, len(self.sides), len(self.totals))
        for number, role in enumerate(SIDES[:sides], 1):
            if not self.columns(role):
                return phrase("No column says who played on side %(number)s.", number=number)
        for number, role in enumerate(TOTALS[:sides] if self.totals else (), 1):
            if not self.columns(role):
                return phrase("No column has the total of side %(number)s.", number=number)
        if self.columns(SCORE) and (self.totals or sides > 2):
            return phrase("“%(role)s” is for two sides that have no other totals.", role=ROLES[SCORE])
        if not (self.totals or {WINNERS, WINNER, SCORE} & set(self.roles)):
            return phrase("No column has the totals, or says who won.")
        return ""
