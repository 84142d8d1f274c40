"""Whether a plan of stages can be played, and how long it is."""

from scorekeeper.draws.layout import depth
from scorekeeper.draws.lone_tables import SMALLEST, table_count
from scorekeeper.draws.pools import in_snake_order
from scorekeeper.draws.round_robin import round_robin_length
from scorekeeper.draws.seeding import seeds
from scorekeeper.draws.values import (
    MAX_ENTRANTS,
    MAX_MATCHES,
    MAX_MINUTES,
    MAX_ROUNDS,
    MAX_TABLES,
    SERIES,
    DrawError,
    Format,
    Stage,
    Tournament,
)

NAMES = {
    Format.round_robin: "A round robin",
    Format.swiss: "A Swiss",
    Format.mixer: "A mixer",
    Format.knockout: "A knockout",
    Format.double_knockout: "A double knockout",
    Format.open_play: "Open play",
    Format.league: "A league",
}
KNOCKOUTS = (Format.knockout, Format.double_knockout)
# What only some formats take: those formats, and the words for it.
OPTIONS = {
    "minutes": ((Format.open_play,), "length in minutes"),
    "dates": ((Format.league,), "dates"),
    "meetings": ((Format.league,), "second meetings"),
    "groups": ((Format.round_robin, Format.league), "pools"),
    "best_of": (KNOCKOUTS, "series of matches"),
    "final_best_of": (KNOCKOUTS, "final"),
    "third_place": ((Format.knockout,), "match for third place"),
}


def check_plan(t: Tournament, starting: bool, *, expecting_more: bool = False) -> None:
    """Pass `expecting_more` while people may still sign up, so that a Swiss is not held to those so far."""
    _check_order(t.stages)
    if len(t.entrants) > MAX_ENTRANTS:
        raise DrawError(f"An event can have at most {MAX_ENTRANTS} entrants.", field="entrants")
    if t.tables is not None and not 1 <= t.tables <= MAX_TABLES:
        raise DrawError(f"A room has from 1 to {MAX_TABLES} tables.", field="tables")
    for index, stage in enumerate(t.stages):
        _check_rounds(stage)
        _check_options(stage)
        _check_intake(t, index)
    if starting:
        check_turnout(t)
    if not t.rounds and (starting or not expecting_more):
        for index in range(len(t.stages)):
            _check_opponents(t, index)
            _check_pools(t, index)
            _check_dates(t, index)
    matches = sum(match_count(t, index) for index in range(len(t.stages)))
    if matches > MAX_MATCHES:
        raise DrawError(f"That makes {matches:,} matches, and an event can have at most {MAX_MATCHES:,}.")


def check_turnout(t: Tournament) -> None:
    if field_size(t, 0) < (needed := fewest(t, 0)):
        who = "players" if t.stages[0].format == Format.mixer else "entrants"
        raise DrawError(f"{NAMES[t.stages[0].format]} needs at least {needed} {who}.", field="entrants")


def fewest(t: Tournament, stage: int) -> int:
    if t.stages[stage].format != Format.mixer:
        return 2
    return 4 if t.partners else SMALLEST


def field_size(t: Tournament, stage: int) -> int:
    """A second stage that was to take more than there are takes them all."""
    if rounds := t.rounds_of(stage):
        return len(seeds(t, 0)) if stage == 0 else len(set(rounds[0].entrants))
    return min(len(t.entrants) - len(t.withdrawn), t.stages[stage].entrants or MAX_ENTRANTS)


def round_count(t: Tournament, stage_index: int) -> int:
    """As planned: withdrawals can make it fewer, and a replayed final one more."""
    stage, entrants = t.stages[stage_index], field_size(t, stage_index)
    if stage.has_chosen_length:
        return stage.rounds or 0
    if stage.is_open_play:
        return 1
    if stage.is_all_play_all or entrants < 2:
        return stage.meetings * max(map(round_robin_length, _pool_sizes(t, stage_index)))
    return depth(entrants) * (2 if stage.format == Format.double_knockout else 1)


def _pool_sizes(t: Tournament, stage: int) -> list[int]:
    return [len(each) for each in in_snake_order(range(field_size(t, stage)), t.stages[stage].groups)]


def _check_order(stages: tuple[Stage, ...]) -> None:
    if len(stages) not in (1, 2):
        raise DrawError("An event has one stage or two.")
    if len(stages) == 2 and stages[0].is_knockout:
        raise DrawError("A knockout finds the winner, so it must be the last stage.")
    if any(each.is_open_play for each in stages[1:]):
        raise DrawError("Open play takes whoever comes, so it must be the first stage.")
    if len({each.format == Format.mixer for each in stages}) > 1:
        raise DrawError("A mixer’s entrants are lone players, so if one stage is a mixer, both must be.")


def _check_rounds(stage: Stage) -> None:
    if not stage.has_chosen_length:
        if stage.rounds is not None:
            raise DrawError(f"{NAMES[stage.format]} takes as many rounds as it needs, so give it no number.")
    elif stage.rounds is None or not 1 <= stage.rounds <= MAX_ROUNDS:
        raise DrawError(f"{NAMES[stage.format]} needs a number of rounds, from 1 to {MAX_ROUNDS}.")


def _check_options(stage: Stage) -> None:
    for name, (formats, words) in OPTIONS.items():
        if stage.format not in formats and getattr(stage, name) != getattr(Stage(stage.format), name):
            raise DrawError(f"{NAMES[stage.format]} has no {words}.", field=name)
    if stage.is_open_play and not 1 <= (stage.minutes or 0) <= MAX_MINUTES:
        raise DrawError(f"Open play needs a number of minutes, from 1 to {MAX_MINUTES:,}.", field="minutes")
    if stage.meetings not in (1, 2):
        raise DrawError("In a league, entrants meet once or twice.", field="meetings")
    if not 1 <= stage.groups <= MAX_ENTRANTS // 2:
        raise DrawError(f"There can be from 1 to {MAX_ENTRANTS // 2} {_pools(stage)}.", field="groups")
    if stage.best_of not in SERIES or stage.final_best_of not in (None, *SERIES):
        raise DrawError("A series is the best of 1, 3 or 5 matches.", field="best_of")


def _pools(stage: Stage) -> str:
    return "divisions" if stage.is_league else "pools"


def _check_pools(t: Tournament, index: int) -> None:
    stage, entrants = t.stages[index], field_size(t, index)
    if stage.groups == 1 or not entrants:
        return
    smallest, pools = entrants // stage.groups, f"{stage.groups} {_pools(stage)}"
    if smallest < 2:
        raise DrawError(
            f"{pools} need {2 * stage.groups} entrants, and there are {entrants}.", field="groups"
        )
    if not index and (sent := (t.stages[-1].entrants or 0) // stage.groups) > smallest:
        raise DrawError(
            f"Each of the {pools} would send {sent} on, but the smallest has only {smallest}.",
            field="finalists",
        )


def _check_dates(t: Tournament, index: int) -> None:
    dates, rounds = len(t.stages[index].dates), round_count(t, index)
    if dates and rounds and dates != rounds:
        raise DrawError(
            f"A league needs a date for each round. This one has {rounds} rounds, and {dates} dates.",
            field="dates",
        )


def _check_intake(t: Tournament, index: int) -> None:
    taken, needed = t.stages[index].entrants, fewest(t, index)
    if index == 0 and taken is not None:
        raise DrawError("Everyone plays in the first stage, so give it no number of entrants.")
    if index and (taken is None or not needed <= taken <= MAX_ENTRANTS):
        raise DrawError(f"Say how many entrants go on to the second stage, from {needed} to {MAX_ENTRANTS}.")
    if taken and taken % (groups := t.stages[0].groups):
        raise DrawError(
            f"The {_pools(t.stages[0])} each send as many on, so make it a multiple of {groups}.",
            field="finalists",
        )


def _check_opponents(t: Tournament, index: int) -> None:
    stage, opponents = t.stages[index], field_size(t, index) - 1
    if stage.format == Format.swiss and 0 < opponents < (stage.rounds or 0):
        raise DrawError(
            f"A Swiss of {stage.rounds} rounds needs {stage.rounds} opponents for each entrant, and these "
            f"{opponents + 1} have only {opponents}. "
            "Play fewer rounds, or a round robin, in which all meet once."
        )


def match_count(t: Tournament, index: int) -> int:
    """At most. Open play has none planned, and takes what the limit leaves."""
    entrants, rounds = field_size(t, index), round_count(t, index)
    match (stage := t.stages[index]).format:
        case Format.knockout:
            return (entrants - 1 + stage.third_place) * stage.best_of
        case Format.double_knockout:
            return (2 * entrants - 1) * stage.best_of
        case Format.round_robin | Format.league:
            return stage.meetings * sum(size * (size - 1) // 2 for size in _pool_sizes(t, index))
        case Format.open_play:
            return 0
        case Format.mixer:
            return rounds * (entrants // 4 if t.partners else table_count(entrants, rounds))
        case _:
            return rounds * (entrants // 2)
