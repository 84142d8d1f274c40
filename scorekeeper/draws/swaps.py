"""The organiser's own change to a draw: two entrants change places."""

from scorekeeper.draws import history
from scorekeeper.draws.plans import round_count
from scorekeeper.draws.seeding import still_in
from scorekeeper.draws.values import DrawError, Format, Round, Stage, Tournament
from scorekeeper.draws.whist import series_length, whist_round
from scorekeeper.words import phrase


def can_swap(t: Tournament) -> bool:
    """Whether the last round is one in which a swap could change who meets whom."""
    stage = t.stages[at := t.rounds[-1].stage]
    is_settled_by_first_round = stage.is_knockout or stage.format == Format.round_robin
    return _has_a_draw(stage) and not (is_settled_by_first_round and len(t.rounds_of(at)) > 1)


def _has_a_draw(stage: Stage) -> bool:
    return not (stage.is_league or stage.is_open_play)


def swapped(t: Tournament, a: int, b: int) -> Round:
    """The last round, with `a` where `b` was and `b` where `a` was. A bye counts as a place."""
    if t.rounds and not _has_a_draw(t.stages[t.rounds[-1].stage]):
        raise DrawError(phrase("Nobody can be swapped in a league, or in open play."))
    _check_entrants(t, {a, b})
    changed = t.rounds[-1].with_swap(a, b)
    if len(t.rounds_of(changed.stage)) > 1:
        _check_later_round(t, changed)
    return changed


def _check_entrants(t: Tournament, two: set[int]) -> None:
    if not t.rounds or len(two & set(t.rounds[-1].entrants) - t.withdrawn) != 2:
        raise DrawError(phrase("Choose two entrants who are in this round."), field="entrants")
    if any(each.outcome and two & set(each.entrants) for each in t.rounds[-1].fixtures):
        raise DrawError(phrase("Nobody can be moved from a match that has a result."), field="entrants")


def _check_later_round(t: Tournament, changed: Round) -> None:
    stage = t.stages[changed.stage]
    if stage.is_knockout:
        raise DrawError(phrase("After a knockout’s first round, its results decide who meets whom."))
    if history.tables(changed) == history.tables(t.rounds[-1]):
        return
    if stage.format == Format.round_robin:
        raise DrawError(
            phrase("After a round robin’s first round, a swap would keep some entrants from meeting.")
        )
    if stage.format == Format.mixer and t.partners and _is_full_series(t, changed.stage):
        raise DrawError(
            phrase("In this series everyone partners everyone, and a swap after round 1 would spoil that.")
        )


def _is_full_series(t: Tournament, stage: int) -> bool:
    players = still_in(t, stage)
    is_long_enough = round_count(t, stage) >= series_length(len(players))
    return is_long_enough and whist_round(stage, players, t.rounds_of(stage)) is not None
