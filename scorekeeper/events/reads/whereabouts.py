"""Where each entrant sits, or goes next, in a sentence."""

from collections import Counter
from datetime import date

from django.utils import timezone
from django.utils.text import capfirst

from scorekeeper import draws
from scorekeeper.events.reads.captions import captions
from scorekeeper.events.reads.days import in_words, today_in
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.memo import remembered
from scorekeeper.events.reads.state import FINISHED, OPEN, EventState
from scorekeeper.formats.names import folded
from scorekeeper.rules.words import count, listed, ordinal


def whereabouts(now: EventState) -> dict[int, str]:
    """By entrant."""
    return _whereabouts(now, today_in(now))


@remembered
def _whereabouts(now: EventState, today: date) -> dict[int, str]:
    if now.status == OPEN:
        return dict.fromkeys(
            now.entrants, f"Waiting for the {'fixtures' if now.event.plan.is_season else 'first draw'}."
        )
    if now.is_in_a_league or now.is_in_open_play:
        words = _in_a_league(now, today) if now.is_in_a_league else _in_open_play(now)
    else:
        words = _in_a_knockout(now) if now.bracket else _in_rounds(now)
    if now.status == FINISHED:
        words = {each.entrant: f"Finished {ordinal(each.place)}." for each in now.placings}
    places = [] if now.is_in_a_league else _places_in_the_room(now)
    for fixture, place in places:
        caption = f" {capfirst(what)}." if (what := captions(now).get(fixture.id)) else ""
        words |= {each: f"{place}, {_company(now, fixture, each)}.{caption}" for each in fixture.entrants}
    left = {
        each: "Withdrew." if at else "Was not here for the draw."
        for each, at in now.tournament.left_at.items()
    }
    return words | left | ({now.winner.pk: "Won the event."} if now.winner else {})


def _places_in_the_room(now: EventState) -> list[tuple[ScoredFixture, str]]:
    """Where an entrant has two, the later one is the one to go by."""
    return [
        *((each, f"{_in_the_queue(place)} for a table") for place, each in enumerate(now.waiting, 1)),
        *(
            (each, f"Table {each.card_table}")
            for each in now.live_matches
            if each.card_table and not each.is_over
        ),
    ]


def _in_the_queue(place: int) -> str:
    return f"{ordinal(place)} in the queue"


def entrant_with(now: EventState, player: str) -> int:
    """Its id, or 0 if that player has not entered."""
    return next((pk for pk, each in now.entrants.items() if folded(player) in map(folded, each.players)), 0)


def _company(now: EventState, fixture: ScoredFixture, entrant: int) -> str:
    partners = [each for side in fixture.sides if entrant in side for each in side if each != entrant]
    away = {entrant, *fixture.forfeited}
    opponents = listed([now.named(side) for side in fixture.sides if away.isdisjoint(side)])
    with_whom = f"with {now.named(partners)}, " if partners else ""
    return f"{with_whom}against {opponents}"


def _in_open_play(now: EventState) -> dict[int, str]:
    if not now.closes_at:
        return dict.fromkeys(now.entrants, _after_the_stage(now, "Open play has closed."))
    words = {each.pk: "Taking a break." for each in now.on_a_break}
    is_held = draws.rematch_at(draws.queue(now.tournament), timezone.now().timestamp())
    why = ", for a new opponent" if is_held else ""
    return words | {
        each.pk: f"{_in_the_queue(place)}{why}." for place, each in enumerate(now.queue, len(now.waiting) + 1)
    }


def _in_a_league(now: EventState, today: date) -> dict[int, str]:
    words = dict.fromkeys(now.entrants, "Did not go through.")
    words |= dict.fromkeys(
        now.tournament.rounds_of(now.stage)[0].entrants, _after_the_stage(now, "No more to play.")
    )
    overdue, soonest = Counter[int](), dict[int, ScoredFixture]()
    for fixture in now.to_play:
        if now.is_overdue(fixture, today):
            overdue.update(fixture.entrants)
        else:
            soonest |= {each: fixture for each in fixture.entrants if each not in soonest}
    for entrant in {*overdue, *soonest}:
        next_ = _next_in_a_league(now, soonest[entrant], entrant) if entrant in soonest else ""
        late = f"{count(overdue[entrant], 'match', 'matches')} overdue." if overdue[entrant] else ""
        words[entrant] = f"{next_} {late}".strip()
    return words


def _next_in_a_league(now: EventState, fixture: ScoredFixture, entrant: int) -> str:
    when = f", {in_words(day)}" if (day := now.day_of(fixture)) else ""
    return f"Next: {meeting_in_words(now, fixture, entrant)}{when}."


def meeting_in_words(now: EventState, fixture: ScoredFixture, entrant: int) -> str:
    """Of a league's match."""
    host, visitor = fixture.entrants
    return f"at home to {now.named([visitor])}" if entrant == host else f"away to {now.named([host])}"


def _after_the_stage(now: EventState, first: str) -> str:
    if now.stage + 1 == len(now.event.plan.stages):
        return f"{first} The last matches decide the places."
    return f"{first} {_who_goes_on(now)}."


def _who_goes_on(now: EventState) -> str:
    first, second = now.event.plan.stages
    each = f" of each {'division' if first.is_league else 'pool'}" * (first.groups > 1)
    return f"The top {(second.entrants or 0) // first.groups}{each} go on"


def _in_rounds(now: EventState) -> dict[int, str]:
    stages, played = now.event.plan.stages, len(now.tournament.rounds_of(now.stage))
    if played < draws.round_count(now.tournament, now.stage):
        next_ = "The next round is drawn when this one ends."
    elif now.stage + 1 < len(stages):
        next_ = f"{_who_goes_on(now)} when this round ends."
    else:
        next_ = "The last tables decide the places."
    if now.has_round_ended:
        next_ = "Waiting for the next draw."
    words = dict.fromkeys(now.entrants, "Did not go through." if now.stage else "Joins the next round.")
    if stages[now.stage].groups > 1:
        words |= dict.fromkeys(
            now.tournament.rounds_of(now.stage)[0].entrants, "Has played everyone in the pool."
        )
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
