"""Taking a break, withdrawing, and coming back."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.events.models import Entrant
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import FINISHED, Action, EventState
from scorekeeper.events.writes import forfeiting, planning, rounds, seating
from scorekeeper.formats.events.seats import Sides
from scorekeeper.formats.names import isolated
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes.operations import Operation
from scorekeeper.tables.writes.write_path import write_for_event


def set_paused(entrant_id: int, is_paused: bool) -> Action:
    """A match that they have begun goes on. After a break they join the back of the queue."""

    def action(now: EventState) -> None:
        if not now.closes_at:
            raise Conflict(_("A break can be taken only while open play is going."))
        if now.entrant(entrant_id).is_paused != is_paused:
            Entrant.objects.filter(pk=entrant_id).update(is_paused=is_paused, queued_at=now.arrival)

    return action


def withdraw(entrant_id: int) -> Action:
    """Before the first round, they are simply taken off the list."""

    def action(now: EventState) -> None:
        entrant = now.entrant(entrant_id)
        if not now.rounds:
            entrant.delete()
            planning.follow_turnout(now, now.turnout - (entrant.withdrew is None))
        elif entrant.withdrew is None:
            matches = _open_matches(now, entrant_id)
            if now.status == FINISHED and not any(len(fixture.entrants) == 2 for fixture in matches):
                raise Conflict(_("The event is over, so its places stand."))
            Entrant.objects.filter(pk=entrant_id).update(withdrew=len(now.rounds))
            _write(now, entrant, matches, forfeiting.walk_out)

    return action


def _open_matches(now: EventState, entrant_id: int) -> list[ScoredFixture]:
    """And a walkover that is not yet past: if both sides leave, both lose, whichever is heard of first."""
    numbered = enumerate(now.matches)
    unfinished = (
        matches[at] for index, matches in numbered for at in draws.unfinished(now.tournament, index)
    )
    waiting = [each for each in unfinished if entrant_id in each.entrants]
    own = [each for each in now.live_matches if entrant_id in each.entrants]
    recent = own * bool(waiting) if now.is_in_a_league else own[-1:]
    return waiting + [fixture for fixture in recent if fixture.is_walkover]


def bring_back(entrant_id: int) -> Action:
    """Undoes a withdrawal, until another round has been drawn without them."""

    def action(now: EventState) -> None:
        if (entrant := now.entrant(entrant_id)).withdrew is None:
            return
        is_late = entrant.withdrew == 0 and draws.can_join(now.tournament)  # Left out at the first draw.
        if entrant.withdrew != len(now.rounds) and not is_late:
            raise Conflict(_("A round has been drawn without them. Take it back first."))
        joined = len(now.rounds) if is_late else entrant.joined
        Entrant.objects.filter(pk=entrant_id).update(
            withdrew=None, joined=joined, is_paused=False, queued_at=now.arrival
        )
        if is_late:
            planning.follow_turnout(now, now.turnout + 1)
        left = [fixture for matches in now.matches for fixture in matches if entrant_id in fixture.forfeited]
        _write(now, entrant, left, forfeiting.come_back)

    return action


def _write(
    now: EventState,
    entrant: Entrant,
    matches: Sequence[ScoredFixture],
    change: Callable[[int, Sides, str], Operation],
) -> None:
    for fixture in matches:
        write_for_event(
            seating.stored_match(fixture), change(entrant.pk, fixture.sides, isolated(entrant.name))
        )
    touched = {each.round_id for each in matches} | {each.pk for each in now.rounds[-1:]}
    for round_id in {each.stage: each.pk for each in now.rounds if each.pk in touched}.values():
        rounds.follow_results(now.event, round_id)
