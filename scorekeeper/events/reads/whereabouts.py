"""Where each entrant sits, or goes next, in a sentence."""

from collections import Counter
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper import draws
from scorekeeper.draws.values import Place
from scorekeeper.events.reads.captions import captions
from scorekeeper.events.reads.days import in_words, today_in
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.memo import remembered
from scorekeeper.events.reads.state import FINISHED, OPEN, EventState
from scorekeeper.formats.names import folded
from scorekeeper.words import listed, ordinal


def whereabouts(now: EventState) -> dict[int, str]:
    """By entrant."""
    return _whereabouts(now, today_in(now))


def entrant_with(now: EventState, player: str) -> int:
    """Its id, or 0 if that player has not entered."""
    return next((pk for pk, each in now.entrants.items() if folded(player) in map(folded, each.players)), 0)


@remembered
def _whereabouts(now: EventState, today: date) -> dict[int, str]:
    if now.status == OPEN:
        waiting = (
            _("Waiting for the fixtures.") if now.event.plan.is_season else _("Waiting for the first draw.")
        )
        return dict.fromkeys(now.entrants, waiting)
    if now.is_in_a_league or now.is_in_open_play:
        words = _in_a_league(now, today) if now.is_in_a_league else _in_open_play(now)
    else:
        words = _in_a_knockout(now) if now.bracket else _in_rounds(now)
    if now.status == FINISHED:
        words = {
            each.entrant: _("Finished %(place)s.") % {"place": ordinal(each.place)} for each in now.placings
        }
    for fixture, in_queue in [] if now.is_in_a_league else _in_the_room(now):
        caption = f" {what.sentence}" if (what := captions(now).get(fixture.id)) else ""
        words |= {each: _seat(now, fixture, each, in_queue) + caption for each in fixture.entrants}
    left = {
        each: _("Withdrew.") if at else _("Was not here for the draw.")
        for each, at in now.tournament.left_at.items()
    }
    return words | left | ({now.winner.pk: _("Won the event.")} if now.winner else {})


def _in_the_room(now: EventState) -> list[tuple[ScoredFixture, int]]:
    """Each with its place in the queue, or 0. Where an entrant has two, the later one is the one to go by."""
    return [
        *((each, place) for place, each in enumerate(now.waiting, 1)),
        *((each, 0) for each in now.live_matches if each.card_table and not each.is_over),
    ]


def _seat(now: EventState, fixture: ScoredFixture, entrant: int, in_queue: int) -> str:
    partners = [each for side in fixture.sides if entrant in side for each in side if each != entrant]
    away = {entrant, *fixture.forfeited}
    if in_queue and partners:
        sentence = _("%(place)s in the queue for a table, with %(partner)s, against %(opponents)s.")
    elif in_queue:
        sentence = _("%(place)s in the queue for a table, against %(opponents)s.")
    elif partners:
        sentence = _("Table %(table)s, with %(partner)s, against %(opponents)s.")
    else:
        sentence = _("Table %(table)s, against %(opponents)s.")
    return sentence % {
        "place": ordinal(in_queue),
        "table": fixture.card_table,
        "partner": now.named(partners),
        "opponents": listed([now.named(side) for side in fixture.sides if away.isdisjoint(side)]),
    }


def _in_open_play(now: EventState) -> dict[int, str]:
    if not now.closes_at:
        return dict.fromkeys(now.entrants, _after_the_stage(now, _("Open play has closed.")))
    words = {each.pk: _("Taking a break.") for each in now.on_a_break}
    is_held = draws.rematch_at(draws.queue(now.tournament), timezone.now().timestamp())
    queued = _("%(place)s in the queue, for a new opponent.") if is_held else _("%(place)s in the queue.")
    return words | {
        each.pk: queued % {"place": ordinal(place)}
        for place, each in enumerate(now.queue, len(now.waiting) + 1)
    }


def _in_a_league(now: EventState, today: date) -> dict[int, str]:
    words = dict.fromkeys(now.entrants, _("Did not go through."))
    words |= dict.fromkeys(
        now.tournament.rounds_of(now.stage)[0].entrants, _after_the_stage(now, _("No more to play."))
    )
    overdue, soonest = Counter[int](), dict[int, ScoredFixture]()
    for fixture in now.to_play:
        if now.is_overdue(fixture, today):
            overdue.update(fixture.entrants)
        else:
            soonest |= {each: fixture for each in fixture.entrants if each not in soonest}
    for entrant in {*overdue, *soonest}:
        said = [_next_in_a_league(now, soonest[entrant], entrant)] if entrant in soonest else []
        if late := overdue[entrant]:
            said.append(
                ngettext("%(count)s match overdue.", "%(count)s matches overdue.", late) % {"count": late}
            )
        words[entrant] = " ".join(said)
    return words


def _next_in_a_league(now: EventState, fixture: ScoredFixture, entrant: int) -> str:
    (host, visitor), day = fixture.entrants, now.day_of(fixture)
    if entrant == host:
        sentence = _("Next: at home to %(name)s, %(day)s.") if day else _("Next: at home to %(name)s.")
    else:
        sentence = _("Next: away to %(name)s, %(day)s.") if day else _("Next: away to %(name)s.")
    return sentence % {
        "name": now.named([visitor if entrant == host else host]),
        "day": day and in_words(day),
    }


def _after_the_stage(now: EventState, ended: str) -> str:
    first, last = now.event.plan.stages[0], now.event.plan.stages[-1]
    top = (last.entrants or 0) // first.groups
    if now.stage + 1 == len(now.event.plan.stages):
        then = _("The last matches decide the places.")
    elif first.groups > 1:
        then = ngettext(
            "The top %(count)s of each division go on.", "The top %(count)s of each division go on.", top
        )
    else:
        then = ngettext("The top %(count)s go on.", "The top %(count)s go on.", top)
    return f"{ended} {then % {'count': top}}"


def _in_rounds(now: EventState) -> dict[int, str]:
    next_ = _after_the_round(now)
    words = dict.fromkeys(now.entrants, _("Did not go through.") if now.stage else _("Joins the next round."))
    if now.event.plan.stages[now.stage].groups > 1:
        words |= dict.fromkeys(
            now.tournament.rounds_of(now.stage)[0].entrants, _("Has played everyone in the pool.")
        )
    words |= dict.fromkeys(now.tournament.rounds[-1].entrants, next_)
    return words | dict.fromkeys(now.rounds[-1].byes, f"{_bye(now)} {next_}")


def _after_the_round(now: EventState) -> str:
    stages, played = now.event.plan.stages, len(now.tournament.rounds_of(now.stage))
    if now.has_round_ended:
        return _("Waiting for the next draw.")
    if played < draws.round_count(now.tournament, now.stage):
        return _("The next round is drawn when this one ends.")
    if now.stage + 1 == len(stages):
        return _("The last tables decide the places.")
    top = (stages[1].entrants or 0) // stages[0].groups
    if stages[0].groups > 1:
        going_on = ngettext(
            "The top %(count)s of each pool go on when this round ends.",
            "The top %(count)s of each pool go on when this round ends.",
            top,
        )
    else:
        going_on = ngettext(
            "The top %(count)s go on when this round ends.",
            "The top %(count)s go on when this round ends.",
            top,
        )
    return going_on % {"count": top}


def _bye(now: EventState) -> str:
    if now.event.plan.is_mixer:
        return _("Sits this round out, which counts as a win.")
    is_scoring = now.event.plan.stages[now.stage].has_scoring_byes
    return _("Has a bye, which counts as a win.") if is_scoring else _("Has a bye.")


def _in_a_knockout(now: EventState) -> dict[int, str]:
    qualified = now.tournament.rounds_of(now.stage)[0].entrants
    words = dict.fromkeys(now.entrants, _("Did not go through.")) | dict.fromkeys(
        qualified, _("Knocked out.")
    )
    for match in (match for column in now.bracket for match in column.matches):
        for own, other in (match.sides, match.sides[::-1]):
            is_to_come = match.winner is None and not (match.outcome and len(match.outcome.winners) < 2)
            if own.entrant is not None and is_to_come:
                words[own.entrant] = _next_in_a_knockout(now, match, other)
    return words


def _next_in_a_knockout(now: EventState, match: draws.BracketMatch, other: Place) -> str:
    if match.outcome:
        return _("Level. A knockout match needs a winner.")
    if other.awaits is None:
        name = now.named(filter(None, [other.entrant]))
        return _("Next: %(match)s, against %(name)s.") % {"match": match.name, "name": name}
    if other.awaits.is_winner:
        sentence = _("Next: %(match)s, against the winner of %(earlier)s.")
    else:
        sentence = _("Next: %(match)s, against the loser of %(earlier)s.")
    return sentence % {"match": match.name, "earlier": other.awaits.match.after_of}
