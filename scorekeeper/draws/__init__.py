"""Pairings, brackets, standings and tie-breaks, as pure functions over frozen values."""

from scorekeeper.draws.dealing import first_dealers
from scorekeeper.draws.knockout import bracket, redrawn
from scorekeeper.draws.placing import placings, standings
from scorekeeper.draws.plans import check_plan, round_count
from scorekeeper.draws.progress import (
    can_join,
    has_stale_seeds,
    is_over,
    next_round,
    reseeded,
    round_name,
    unfinished,
    winner,
)
from scorekeeper.draws.swaps import swapped
from scorekeeper.draws.values import (
    MAX_ENTRANTS,
    MAX_ROUNDS,
    BracketMatch,
    Column,
    DrawError,
    Entrant,
    Fixture,
    Format,
    Half,
    Outcome,
    Round,
    Stage,
    Standing,
    TieBreak,
    Tournament,
)

__all__ = [
    "MAX_ENTRANTS",
    "MAX_ROUNDS",
    "BracketMatch",
    "Column",
    "DrawError",
    "Entrant",
    "Fixture",
    "Format",
    "Half",
    "Outcome",
    "Round",
    "Stage",
    "Standing",
    "TieBreak",
    "Tournament",
    "bracket",
    "can_join",
    "check_plan",
    "first_dealers",
    "has_stale_seeds",
    "is_over",
    "next_round",
    "placings",
    "redrawn",
    "reseeded",
    "round_count",
    "round_name",
    "standings",
    "swapped",
    "unfinished",
    "winner",
]
