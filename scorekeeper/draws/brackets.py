"""What is read from a knockout: its next round, its later rounds put right, its chart and its order."""

from dataclasses import replace
from itertools import islice

from scorekeeper.draws.knockout import Tie, as_round, played_through, waves
from scorekeeper.draws.league import seeds
from scorekeeper.draws.tie_breaks import Tier, levels
from scorekeeper.draws.values import BracketMatch, Column, Half, Place, Round, Tournament

STILL_IN = 1_000  # Further than any wave.


def knockout_round(t: Tournament, stage: int) -> Round | None:
    """It has no pairings if a correction has left a match out of the rounds already drawn."""
    for number, wave in enumerate(waves(played_through(t, stage))):
        if number == len(t.rounds_of(stage)):
            return as_round(stage, wave, t.withdrawn)
        if any(tie.needs_match and not tie.started for tie in wave):
            return Round(stage, ())
    return None


def redrawn(t: Tournament) -> tuple[Round, ...]:
    """The rounds, with a knockout's later ones as its results now have them.

    A pairing whose entrants stay the same keeps its outcome. One whose entrants are no longer known, or
    that is no longer needed, is left out, and so are the last rounds if that leaves them empty. A
    correction never seats someone who has withdrawn: their opponent has a bye.
    """
    stage = len(t.stages) - 1
    stored = t.rounds_of(stage)
    if not t.stages[stage].is_knockout or len(stored) < 2:
        return t.rounds
    later = islice(waves(played_through(t, stage)), 1, None)
    rounds = [*t.rounds[: 1 - len(stored)], *(_put_right(t, each, next(later, [])) for each in stored[1:])]
    while not rounds[-1].pairings:
        rounds.pop()
    return tuple(rounds)


def _put_right(t: Tournament, stored: Round, wave: list[Tie]) -> Round:
    """Matches stay in the order of their card tables, and a bye stays with someone who has since left."""
    now = as_round(stored.stage, wave, t.withdrawn - set(stored.byes))
    order = {each.slot: at for at, each in enumerate(stored.pairings)}
    pairings = sorted(now.pairings, key=lambda each: order.get(each.slot, len(order)))
    return replace(now, pairings=tuple(pairings))


def bracket(t: Tournament, stage_index: int) -> tuple[Column, ...]:
    """The winners' half, the losers', then the final. Seeds are provisional until the stage starts."""
    if not t.stages[stage_index].is_knockout:
        return ()
    columns: dict[tuple[str, Half], list[BracketMatch]] = {}
    for tie in sorted(played_through(t, stage_index), key=lambda tie: list(Half).index(tie.slot.half)):
        columns.setdefault((tie.slot.column, tie.slot.half), []).append(_charted(tie))
    return tuple(Column(name, half, tuple(matches)) for (name, half), matches in columns.items())


def _charted(tie: Tie) -> BracketMatch:
    slot, pairing = tie.slot, tie.pairing
    if pairing is None:
        return BracketMatch(slot.id, slot.name, tie.places, winner=tie.winner.entrant)
    one, other = map(Place, pairing.entrants)  # In the order that the outcome counts them.
    return BracketMatch(slot.id, slot.name, (one, other), pairing.outcome, tie.started, tie.winner.entrant)


def champion(t: Tournament, stage: int) -> int | None:
    return played_through(t, stage)[-1].winner.entrant


def knockout_table(t: Tournament, stage: int) -> list[Tier]:
    """By how far each got. Those who went out at the same point share a place."""
    ties, order = played_through(t, stage), seeds(t, stage)
    if not ties:
        return [Tier((each,)) for each in order]
    drops = {feed.slot: tie.slot.wave for tie in ties for feed in tie.slot.feeds if not feed.takes_winner}
    reached: dict[int, tuple[int, str]] = {}
    for tie in ties:
        for entrant in tie.entrants:
            reached[entrant] = _reached(tie, entrant, drops.get(tie.slot.id, tie.slot.wave))
    if (winner := ties[-1].winner.entrant) is not None:
        reached[winner] = STILL_IN + 1, "won the final"
    tiers = ((level, *reached[level[0]]) for level in levels(order, lambda each: reached[each][0]))
    return [Tier(level, why, is_still_in=wave == STILL_IN) for level, wave, why in tiers]


def _reached(tie: Tie, entrant: int, wave_if_out: int) -> tuple[int, str]:
    if tie.winner.entrant == entrant or (tie.needs_match and tie.winner.awaits):
        return STILL_IN, "still in"
    column = tie.slot.column.lower().replace("final, replayed", "replayed final")
    return wave_if_out, f"out in {column}" if "’ round" in column else f"out in the {column}"
