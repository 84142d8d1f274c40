"""Where each entrant sits, or goes next, in a sentence."""

from scorekeeper import draws
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.memo import remembered
from scorekeeper.events.reads.state import FINISHED, OPEN, EventState
from scorekeeper.formats.names import folded
from scorekeeper.rules.words import listed, ordinal


@remembered
def whereabouts(now: EventState) -> dict[int, str]:
    """By entrant."""
    if now.status == OPEN:
        return dict.fromkeys(now.entrants, "Waiting for the first draw.")
    words = _in_a_knockout(now) if now.bracket else _in_a_league(now)
    if now.status == FINISHED:
        words = {each.entrant: f"Finished {ordinal(each.place)}." for each in now.placings}
        if now.winner:
            words[now.winner.pk] = "Won the event."
    for fixture in now.matches[-1]:
        if not fixture.is_over:
            words |= {entrant: _seat(now, fixture, entrant) for entrant in fixture.entrants}
    return words | dict.fromkeys(now.tournament.withdrawn, "Withdrew.")


def entrant_with(now: EventState, player: str) -> int:
    """Its id, or 0 if that player has not entered."""
    return next((pk for pk, each in now.entrants.items() if folded(player) in map(folded, each.players)), 0)


def _seat(now: EventState, fixture: ScoredFixture, entrant: int) -> str:
    partners = [each for side in fixture.sides if entrant in side for each in side if each != entrant]
    away = {entrant, *fixture.forfeited}
    opponents = listed([now.named(side) for side in fixture.sides if away.isdisjoint(side)])
    with_whom = f"with {now.named(partners)}, " if partners else ""
    return f"Table {fixture.card_table}, {with_whom}against {opponents}."


def _in_a_league(now: EventState) -> dict[int, str]:
    stages, played = now.event.plan.stages, len(now.tournament.rounds_of(now.stage))
    if played < draws.round_count(now.tournament, now.stage):
        next_ = "The next round is drawn when this one ends."
    elif now.stage + 1 < len(stages):
        next_ = f"The top {stages[-1].entrants} go on when this round ends."
    else:
        next_ = "The last tables decide the places."
    if now.has_round_ended:
        next_ = "Waiting for the next draw."
    words = dict.fromkeys(now.entrants, "Did not go through." if now.stage else "Joins the next round.")
    words |= dict.fromkeys(now.tournament.rounds[-1].entrants, next_)
    sits_out = "Sits this round out" if now.event.plan.is_mixer else "Has a bye"
    worth = ", which counts as a win" * stages[now.stage].has_scoring_byes
    return words | dict.fromkeys(now.rounds[-1].byes, f"{sits_out}{worth}. {next_}")


def _in_a_knockout(now: EventState) -> dict[int, str]:
    qualified = now.tournament.rounds_of(now.stage)[0].entrants
    words = dict.fromkeys(now.entrants, "Did not go through.") | dict.fromkeys(qualified, "Knocked out.")
    for match in (match for column in now.bracket for match in column.matches):
        for own, other in (match.sides, match.sides[::-1]):
            is_to_come = match.winner is None and not (match.outcome and len(match.outcome.winners) < 2)
            if own.entrant is not None and is_to_come:
                opponent = other.awaits and f"the {other.awaits[0].lower()}{other.awaits[1:]}"
                against = opponent or now.named(filter(None, [other.entrant]))
                words[own.entrant] = (
                    "Level. A knockout match needs a winner."
                    if match.outcome
                    else f"Next: {match.name}, against {against}."
                )
    return words
