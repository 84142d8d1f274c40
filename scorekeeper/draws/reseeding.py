"""A second stage that was drawn from standings which a correction has since changed."""

from dataclasses import replace

from scorekeeper.draws.progress import next_round
from scorekeeper.draws.values import DrawError, Round, Tournament


def reseeded(t: Tournament) -> Round | None:
    """The second stage's first round as it would be drawn now. None if there could be none."""
    try:
        return next_round(replace(t, rounds=t.rounds_of(0)))
    except DrawError:
        return None


def has_stale_seeds(t: Tournament) -> bool:
    """Neither the organiser's swaps nor a later withdrawal makes them so, nor a match that is open again."""
    if not (later := t.rounds_of(1)):
        return False
    before = t.rounds_before(1)
    then = tuple(
        replace(each, withdrew=None) if (each.withdrew or 0) > before else each for each in t.entrants
    )
    if (due := reseeded(replace(t, entrants=then))) is None:
        return False
    for one, other in later[0].swaps:
        due = due.with_swap(one, other)
    return _seats(due) != _seats(later[0])


def _seats(drawn: Round) -> object:
    """Whatever the order of the card tables, and of the sides at each."""
    return {(each.slot, each.line_up) for each in drawn.pairings}, drawn.byes
