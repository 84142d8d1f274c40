"""Drawing a round, changing its draw, and taking it back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.events.models import Event
from scorekeeper.events.reads.state import Action, EventState, current_state
from scorekeeper.events.writes import planning, seating, strays
from scorekeeper.tables.refusals import Conflict, Missing
from scorekeeper.words import phrase


@contextmanager
def _as_conflict() -> Iterator[None]:
    try:
        yield
    except draws.DrawError as error:
        raise Conflict(str(error)) from None


def start_next(event: Event, after: int | None = None, *, only_here: bool = False) -> Action:
    """A page says how many rounds it showed, so that its button starts one round however late it is pressed.

    The draw and its matches are made here, before the table is held, and again only if the event has
    changed meanwhile.
    """
    seen = current_state(event)
    try:
        ready = _unsaved(seen, _drawn(seen))
    except Conflict:
        ready = None

    def action(now: EventState) -> None:
        if after not in (None, len(now.rounds)):
            return
        if is_thinned := only_here and not now.rounds:
            planning.leave_out_the_absent(now)
            now = current_state(now.event)
        is_ready = now.event.stamp == seen.event.stamp and not is_thinned
        _add_rounds(now, ready if ready and is_ready else _unsaved(now, _drawn(now)))
        if not now.rounds:
            planning.close_entries(now)

    return action


def _unsaved(now: EventState, drawn: Sequence[draws.Round]) -> list[seating.UnsavedRound]:
    return [seating.unsaved_round(now, *each) for each in enumerate(drawn, len(now.rounds) + 1)]


def _add_rounds(now: EventState, new: Sequence[seating.UnsavedRound]) -> None:
    for each in new:
        seating.add_round(now, each)
    strays.deliver(now.event)


def objection_to_starting(now: EventState) -> draws.DrawError | None:
    try:
        draws.check_plan(now.tournament, starting=True)
    except draws.DrawError as error:
        return error
    return None


def _drawn(now: EventState) -> tuple[draws.Round, ...]:
    with _as_conflict():
        if not now.rounds:
            draws.check_plan(now.tournament, starting=True)
        return draws.next_rounds(now.tournament)


def take_back(number: int, seen: str = "") -> Action:
    """A page gives the `draw_stamp` that it showed, lest it take back a draw that is new to it.

    A league's rounds go together.
    """

    def action(now: EventState) -> None:
        if not 1 <= number <= len(now.rounds):
            raise Missing(_("There is no round %(number)s.") % {"number": number})
        if number < len(now.rounds):
            raise Conflict(
                phrase(
                    "Only the last round can be taken back, and that is round %(number)s.",
                    number=len(now.rounds),
                )
            )
        if seen and seen != now.draw_stamp:
            raise Conflict(
                phrase(
                    "The draw of round %(number)s has changed since you looked, so it was not taken back.",
                    number=number,
                )
            )
        if begun := next((each for each in now.live_matches if each.has_entry), None):
            message = (
                _("Round %(round)s has an entry at table %(table)s, %(sides)s. Clear that match first.")
                if begun.card_table
                else _("Round %(round)s has an entry in %(sides)s. Clear that match first.")
            )
            where = {"round": now.round_index[begun.round_id] + 1, "table": begun.card_table}
            raise Conflict(message % {**where, "sides": now.title_of(begun)})
        _keep_rounds(now, now.tournament.live_rounds[0])

    return action


def _keep_rounds(now: EventState, kept: int) -> None:
    for round_ in now.rounds[kept:]:
        seating.store(now, round_, draws.Round(round_.stage, ()))
    now.event.rounds.filter(number__gt=kept).delete()
    now.event.former_fixtures.filter(round_number__gt=kept).update(is_dropped=False)
    _date_back(now.event, kept)


def _date_back(event: Event, rounds: int) -> None:
    """Whoever came or left after so many rounds counts as having done so at their end."""
    for moment in ("joined", "withdrew"):
        event.entrants.filter(**{f"{moment}__gt": rounds}).update(**{moment: rounds})


def swap(one: int, other: int, in_round: int) -> Action:
    def action(now: EventState) -> None:
        if in_round != len(now.rounds):
            raise Conflict(_("Another round has been drawn since."))
        with _as_conflict():
            wanted = draws.swapped(now.tournament, one, other)
        if any(each.forfeited and {one, other} & set(each.entrants) for each in now.matches[-1]):
            raise Conflict(_("Nobody can be moved from a match that someone has walked out of."))
        seating.apply_draw(now, now.rounds[-1], wanted)
        strays.deliver(now.event)

    return action


def follow_results(event: Event, round_id: int) -> None:
    """After a correction in that round, what was drawn from it is played by whoever has now earned it."""
    now = current_state(event)
    is_first_stage = any(each.pk == round_id and not each.stage for each in now.rounds)
    (follow_seeds if now.stage and is_first_stage else _follow_bracket)(now)


def follow_seeds(now: EventState) -> None:
    """A second stage with no entry is drawn again if its seeds are out of date."""
    first = now.tournament.rounds_before(1)
    is_begun = any(fixture.has_entry for matches in now.matches[first:] for fixture in matches)
    if is_begun or not now.has_stale_seeds:
        return
    wanted = draws.reseeded(now.tournament)
    keeps_links = bool(wanted) and not now.is_in_a_league
    _keep_rounds(now, first + keeps_links)
    _date_back(now.event, first)
    if keeps_links:
        seating.apply_draw(now, now.rounds[first], wanted[0])
        strays.deliver(now.event)
    else:
        now = current_state(now.event)
        _add_rounds(now, _unsaved(now, wanted))


def _follow_bracket(now: EventState) -> None:
    redrawn = draws.redrawn(now.tournament)
    if redrawn == now.tournament.rounds:
        return
    for round_, was, wanted in zip(now.rounds, now.tournament.rounds, redrawn, strict=False):
        if wanted != was:
            seating.apply_draw(now, round_, wanted)
    _keep_rounds(now, len(redrawn))
    strays.deliver(now.event)
