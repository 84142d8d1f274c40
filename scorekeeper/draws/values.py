"""What a tournament is made of, and what is read from it. Entrants are known only by their ids."""

from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from scorekeeper.draws.names import Awaited
from scorekeeper.words import Phrase

MAX_ENTRANTS = 256
MAX_MATCHES = 10_000
MAX_ROUNDS = MAX_ENTRANTS - 1
MAX_TABLES = MAX_ENTRANTS - 1
MAX_POOLS = MAX_ENTRANTS // 2
MAX_MINUTES = 24 * 60
MEETINGS = (1, 2)
SERIES = (1, 3, 5)


class DrawError(Exception):
    """A refusal, in an organiser's words. `field` is the part of the plan that is at fault."""

    def __init__(self, message: Phrase, *, field: str = "stages") -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Format(StrEnum):
    round_robin = "round_robin"
    swiss = "swiss"
    mixer = "mixer"
    knockout = "knockout"
    double_knockout = "double_knockout"
    open_play = "open_play"
    league = "league"


class TieBreak(StrEnum):
    between = "between"  # Results between the tied, if all have met.
    difference = "difference"  # Points difference for each match played.
    scored = "scored"  # Points scored for each match played.


class Half(StrEnum):
    winners = "winners"
    losers = "losers"
    final = "final"
    third = "third"


@dataclass(frozen=True)
class Stage:
    format: Format
    rounds: int | None = None  # Of a Swiss or a mixer.
    entrants: int | None = None  # How many a second stage takes.
    minutes: int | None = None  # Of open play.
    dates: tuple[date | None, ...] = ()  # Of a league's rounds.
    meetings: int = 1
    groups: int = 1  # How many pools.
    best_of: int = 1
    final_best_of: int | None = None
    third_place: bool = False

    @property
    def is_league(self) -> bool:
        return self.format == Format.league

    @property
    def is_open_play(self) -> bool:
        return self.format == Format.open_play

    @property
    def is_all_play_all(self) -> bool:
        return self.format in (Format.round_robin, Format.league)

    @property
    def has_series(self) -> bool:
        return max(self.best_of, self.final_best_of or 1) > 1

    @property
    def is_knockout(self) -> bool:
        return self.format in (Format.knockout, Format.double_knockout)

    @property
    def has_scoring_byes(self) -> bool:
        """In a round robin everyone has one, or nobody does."""
        return not self.is_all_play_all

    @property
    def has_chosen_length(self) -> bool:
        return self.format in (Format.swiss, Format.mixer)


@dataclass(frozen=True)
class Entrant:
    """`joined` and `withdrew` are how many rounds had been started at that moment."""

    id: int
    joined: int = 0
    withdrew: int | None = None
    is_paused: bool = False  # In open play.
    queued_at: float = 0  # When they last came to open play after its draw, in Unix time.


@dataclass(frozen=True)
class Outcome:
    """How a match ended.

    `winners` are side indexes: one is a win, several are a draw among them, and none means that
    nobody came. Without `totals` the match stays out of the averages. Entrants in `forfeited` lose
    whatever their side did. In a walkover, `winners` are the sides on which anyone stayed, and all of
    those people win.
    """

    winners: tuple[int, ...]
    totals: tuple[int, ...] | None = None
    forfeited: frozenset[int] = frozenset()
    places: tuple[int | None, ...] = ()  # The match's own, which tell apart the losers at a big table.
    is_walkover: bool = False

    def worth(self, side: int, entrant: int) -> float:
        """1 for a win, a half for a draw and 0 for a loss."""
        if entrant in self.forfeited or side not in self.winners:
            return 0
        return 1 if len(self.winners) == 1 or self.is_walkover else 0.5


@dataclass(frozen=True)
class Fixture:
    """Two are equal if the same people play for the same thing, with the same outcome, wherever they sit."""

    sides: tuple[tuple[int, ...], ...]
    slot: str = ""  # A knockout match's place in the bracket.
    outcome: Outcome | None = None
    dealer: int | None = field(default=None, compare=False)  # The entrant who dealt first.
    id: int | None = field(default=None, compare=False)  # The caller's own. None if it has just been drawn.
    is_begun: bool = field(default=False, compare=False)  # It has an entry.
    table: int | None = field(default=None, compare=False)
    # Orders a round's matches by when they were seated, and those with no table by when they began to wait.
    turn: int = field(default=0, compare=False)
    ended_at: float | None = field(default=None, compare=False)

    @property
    def entrants(self) -> tuple[int, ...]:
        return sum(self.sides, ())

    @property
    def line_up(self) -> frozenset[frozenset[int]]:
        """Who plays with and against whom, wherever they sit."""
        return frozenset(map(frozenset, self.sides))


@dataclass(frozen=True)
class Round:
    """Keep `fixtures` and `byes` in the order drawn: a first round lays out the bracket or the circle."""

    stage: int
    fixtures: tuple[Fixture, ...]
    byes: tuple[int, ...] = ()
    swaps: tuple[tuple[int, ...], ...] = ()  # Each two whom the organiser has changed over since the draw.
    groups: tuple[
        tuple[int, ...], ...
    ] = ()  # Who is in each pool, in the first round of a stage with several.
    is_closed: bool = False  # Open play or a league, in which no more matches start.

    @property
    def pools(self) -> tuple[tuple[int, ...], ...]:
        return self.groups or (self.entrants,)

    @property
    def entrants(self) -> tuple[int, ...]:
        return (*(entrant for fixture in self.fixtures for entrant in fixture.entrants), *self.byes)

    def with_swap(self, one: int, other: int) -> "Round":
        def moved(entrants: tuple[int, ...]) -> tuple[int, ...]:
            return tuple({one: other, other: one}.get(each, each) for each in entrants)

        fixtures = tuple(replace(each, sides=tuple(map(moved, each.sides))) for each in self.fixtures)
        swaps, groups = (*self.swaps, (one, other)), tuple(map(moved, self.groups))
        return Round(self.stage, fixtures, moved(self.byes), swaps, groups)


@dataclass(frozen=True)
class Tournament:
    stages: tuple[Stage, ...]
    entrants: tuple[Entrant, ...]  # In seed order.
    rounds: tuple[Round, ...] = ()
    partners: bool = True  # Whether a mixer seats two against two, or tables of 3 to 6.
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.between, TieBreak.difference, TieBreak.scored)
    by_points: bool = False  # Rank by total points scored, not by wins.
    tables: int | None = None  # How many the room has. None is enough for everyone.

    @property
    def live_rounds(self) -> range:
        """The indexes of those that are played now: the last, or all of a league's."""
        if self.rounds and self.stages[stage := self.rounds[-1].stage].is_league:
            return range(self.rounds_before(stage), len(self.rounds))
        return range(len(self.rounds))[-1:]

    def with_round(self, index: int, changed: Round) -> "Tournament":
        """`index` may be that of the round to come."""
        return replace(self, rounds=(*self.rounds[:index], changed, *self.rounds[index + 1 :]))

    @property
    def withdrawn(self) -> frozenset[int]:
        return frozenset(self.left_at)

    @property
    def left_at(self) -> dict[int, int]:
        """For each who has withdrawn, how many rounds had been started."""
        return {each.id: each.withdrew for each in self.entrants if each.withdrew is not None}

    def rounds_of(self, stage: int) -> tuple[Round, ...]:
        return tuple(each for each in self.rounds if each.stage == stage)

    def rounds_before(self, stage: int) -> int:
        return sum(each.stage < stage for each in self.rounds)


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
    total: float  # `points_for`, and their own average for each bye or win by forfeit.
    why: Phrase | None = None  # Why a tie went as it did, or how far they got in a knockout.
    is_still_in: bool = False  # A knockout has yet to place them.
    group: int | None = None  # Their pool, from 0, where there are several.
    group_place: int | None = None


@dataclass(frozen=True)
class Place:
    """One line of a bracket's match: an entrant, a bye, or someone still to come."""

    entrant: int | None = None
    awaits: Awaited | None = None

    @property
    def is_bye(self) -> bool:
        return self.entrant is None and not self.awaits


@dataclass(frozen=True)
class BracketMatch:
    slot: str
    name: Phrase  # Such as "Semi-final 1".
    sides: tuple[Place, Place]
    outcome: Outcome | None = None
    fixture_id: int | None = None  # In a series, this and the outcome are of the latest match.
    winner: int | None = None  # The entrant who went on, whether by a result or by a bye.
    wins: tuple[int, ...] = ()  # Of each side, in a series.


@dataclass(frozen=True)
class Column:
    name: Phrase
    half: Half
    matches: tuple[BracketMatch, ...]
