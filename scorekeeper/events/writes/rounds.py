"""Drawing a round, changing its draw, and taking it back."""

from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper import draws
from scorekeeper.events.models import Event, Round
from scorekeeper.events.reads.state import EventState, current_state
from scorekeeper.events.writes import planning, seating, strays
from scorekeeper.events.writes.transactions import Action
from scorekeeper.tables.refusals import Conflict, Missing


@contextmanager
def _as_conflict() -> Iterator[None]:
    try:
        yield
    except draws.DrawError as error:
        raise Conflict(str(error)) from None


def start_next(event: Event, after: int | None = None) -> Action:
    """A page says how many rounds it showed, so that its button starts one round however late it is pressed.

    The draw is made here, before the table is held, and again only if the event has changed meanwhile.
    """
    seen = current_state(event)
    try:
        ready = _drawn(seen)
    except Conflict:
        ready = None

    def action(now: EventState) -> None:
        if after not in (None, len(now.rounds)):
            return
        draw = ready if ready and now.event.stamp == seen.event.stamp else _drawn(now)
        number = len(now.rounds) + 1
        seating.apply_draw(now, Round.objects.create(event=now.event, number=number, stage=draw.stage), draw)
        strays.deliver(now.event)
        if number == 1:
            planning.close_entries(now)

    return action


def objection_to_starting(now: EventState) -> draws.DrawError | None:
    try:
        draws.check_plan(now.tournament, starting=True)
    except draws.DrawError as error:
        return error
    return None


def _drawn(now: EventState) -> draws.Round:
    with _as_conflict():
        if not now.rounds:
            draws.check_plan(now.tournament, starting=True)
        return draws.next_round(now.tournament)


def take_back(number: int, seen: str = "") -> Action:
    """A page gives the `draw_stamp` that it showed, lest it take back a draw that is new to it."""

    def action(now: EventState) -> None:
        if not 1 <= number <= len(now.rounds):
            raise Missing(f"There is no round {number}.")
        if number < len(now.rounds):
            raise Conflict(f"Only the last round can be taken back, and that is round {len(now.rounds)}.")
        if seen and seen != now.draw_stamp:
            raise Conflict(
                f"The draw of round {number} has changed since you looked, so it was not taken back."
            )
        if begun := next((each for each in now.matches[-1] if each.has_entry), None):
            where = f"table {begun.card_table}, {now.title_of(begun)}"
            raise Conflict(f"Round {number} has an entry at {where}. Clear that match first.")
        _keep_rounds(now, number - 1)

    return action


def _keep_rounds(now: EventState, kept: int) -> None:
    for round_ in now.rounds[kept:]:
        seating.apply_draw(now, round_, draws.Round(round_.stage, ()))
    now.event.rounds.filter(number__gt=kept).delete()
    _date_back(now.event, kept)


def _date_back(event: Event, rounds: int) -> None:
    """Whoever came or left after so many rounds counts as having done so at their end."""
    for moment in ("joined", "withdrew"):
        event.entrants.filter(**{f"{moment}__gt": rounds}).update(**{moment: rounds})


def swap(one: int, other: int, in_round: int) -> Action:
    def action(now: EventState) -> None:
        if in_round != len(now.rounds):
            raise Conflict("Another round has been drawn since.")
        with _as_conflict():
            wanted = draws.swapped(now.tournament, one, other)
        if any(each.forfeited and {one, other} & set(each.entrants) for each in now.matches[-1]):
            raise Conflict("Nobody can be moved from a match that someone has walked out of.")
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
    _keep_rounds(now, first + bool(wanted))
    _date_back(now.event, first)
    if wanted:
        seating.apply_draw(now, now.rounds[first], wanted)
        strays.deliver(now.event)


def _follow_bracket(now: EventState) -> None:
    redrawn = draws.redrawn(now.tournament)
    if redrawn == now.tournament.rounds:
        return
    for round_, was, wanted in zip(now.rounds, now.tournament.rounds, redrawn, strict=False):
        if wanted != was:
            seating.apply_draw(now, round_, wanted)
    _keep_rounds(now, len(redrawn))
    strays.deliver(now.event)
