"""What a tournament is made of, and what is read from it. Entrants are known only by their ids."""

from dataclasses import dataclass
from enum import StrEnum

MAX_ENTRANTS = 256
MAX_MATCHES = 10_000
MAX_ROUNDS = MAX_ENTRANTS - 1


class DrawError(Exception):
    """A refusal, in an organiser's words. `field` is "stages" or "entrants"."""

    def __init__(self, message: str, *, field: str = "stages") -> None:
        super().__init__(message)
        self.field = field


class Format(StrEnum):
    round_robin = "round_robin"
    swiss = "swiss"
    mixer = "mixer"
    knockout = "knockout"
    double_knockout = "double_knockout"


class TieBreak(StrEnum):
    between = "between"  # Results between the tied, if all have met.
    difference = "difference"  # Points difference for each match played.
    scored = "scored"  # Points scored for each match played.


class Half(StrEnum):
    winners = "winners"
    losers = "losers"
    final = "final"


@dataclass(frozen=True)
class Stage:
    format: Format
    rounds: int | None = None  # Of a Swiss or a mixer.
    entrants: int | None = None  # How many a second stage takes.

    @property
    def is_knockout(self) -> bool:
        return self.format in (Format.knockout, Format.double_knockout)

    @property
    def has_chosen_length(self) -> bool:
        return self.format in (Format.swiss, Format.mixer)


@dataclass(frozen=True)
class Entrant:
    """`joined` and `withdrew` are how many rounds had been started at that moment."""

    id: int
    joined: int = 0
    withdrew: int | None = None


@dataclass(frozen=True)
class Outcome:
    """How a match ended.

    `winners` are side indexes: one is a win, several are a draw among them, and none means that
    nobody came. Without `totals` the match stays out of the averages. Entrants in `forfeited` lose
    whatever their side did, and the others keep the result.

    When someone leaves a match that has no result of its own, pass `pairing.forfeited_by(leaver)`:
    the leaver loses and everyone else at the table wins. In a mixer that is an outcome with no
    `winners` and the leaver in `forfeited`.
    """

    winners: tuple[int, ...]
    totals: tuple[int, ...] | None = None
    forfeited: frozenset[int] = frozenset()
    places: tuple[int | None, ...] = ()  # The match's own, which tell apart the losers at a big table.

    def worth(self, side: int, entrant: int) -> float:
        """1 for a win, a half for a draw and 0 for a loss."""
        if entrant in self.forfeited:
            return 0
        if not self.winners:
            return 1 if self.forfeited else 0
        if side not in self.winners:
            return 0
        return 1 if len(self.winners) == 1 else 0.5


@dataclass(frozen=True)
class Pairing:
    sides: tuple[tuple[int, ...], ...]
    slot: str = ""  # A knockout match's place in the bracket.
    outcome: Outcome | None = None

    @property
    def entrants(self) -> tuple[int, ...]:
        return sum(self.sides, ())

    def forfeited_by(self, *leavers: int) -> Outcome:
        stayed = tuple(index for index, side in enumerate(self.sides) if side[0] not in leavers)
        return Outcome(stayed if len(self.entrants) == 2 else (), forfeited=frozenset(leavers))


@dataclass(frozen=True)
class Round:
    """Keep `pairings` and `byes` in the order drawn: a first round lays out the bracket or the circle."""

    stage: int
    pairings: tuple[Pairing, ...]
    byes: tuple[int, ...] = ()

    @property
    def entrants(self) -> tuple[int, ...]:
        return (*(entrant for pairing in self.pairings for entrant in pairing.entrants), *self.byes)


@dataclass(frozen=True)
class Tournament:
    stages: tuple[Stage, ...]
    entrants: tuple[Entrant, ...]  # In seed order.
    rounds: tuple[Round, ...] = ()
    partners: bool = True  # Whether a mixer seats two against two, or tables of 3 to 6.
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.between, TieBreak.difference, TieBreak.scored)
    by_points: bool = False  # Rank by total points scored, not by wins.

    @property
    def withdrawn(self) -> frozenset[int]:
        return frozenset(each.id for each in self.entrants if each.withdrew is not None)

    def rounds_of(self, stage: int) -> tuple[Round, ...]:
        return tuple(each for each in self.rounds if each.stage == stage)


@dataclass(frozen=True)
class Standing:
    entrant: int
    place: int  # Shared when nothing separates.
    played: int  # Forfeits count here and in `won` or `lost`. Byes do not.
    won: int
    drawn: int
    lost: int
    byes: int
    points: float
    points_for: int
    points_against: int  # At a table of three or more sides, the others' average.
    why: str = ""  # Why a tie went as it did, or how far they got in a knockout.


@dataclass(frozen=True)
class Place:
    """One line of a bracket's match: an entrant, a bye, or someone still to come."""

    entrant: int | None = None
    awaits: str = ""  # Such as "Winner of semi-final 1".

    @property
    def is_bye(self) -> bool:
        return self.entrant is None and not self.awaits


@dataclass(frozen=True)
class BracketMatch:
    slot: str
    name: str  # Such as "Semi-final 1".
    sides: tuple[Place, Place]
    outcome: Outcome | None = None
    started: tuple[int, int] | None = None  # The indexes of its round and of its pairing there.
    winner: int | None = None  # The entrant who went on, whether by a result or by a bye.


@dataclass(frozen=True)
class Column:
    name: str
    half: Half
    matches: tuple[BracketMatch, ...]
