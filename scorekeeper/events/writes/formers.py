"""Remembering a match that leaves the draw."""

from collections.abc import Sequence

from scorekeeper import draws
from scorekeeper.events.models import Fixture, LateEntry, Round
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import EventState

MOST_REMEMBERED = 1_000  # For an event, besides those with entries.


def remember(now: EventState, round_: Round, matches: Sequence[ScoredFixture], *, are_dropped: bool) -> None:
    """Before they are removed, or given to others."""
    if not matches:
        return
    in_round, known = now.tournament.rounds[now.round_index[round_.pk]].fixtures, now.event.former_fixtures
    for fixture in Fixture.objects.filter(pk__in=[each.id for each in matches]).select_related("match"):
        line_up = draws.Fixture(fixture.sides).line_up
        former = known.create(
            round_number=round_.number,
            card_table=fixture.card_table,
            sides=fixture.sides,
            meeting=[each.id for each in in_round if each.line_up == line_up].index(fixture.pk),
            is_dropped=are_dropped,
            link=fixture.match.link,
            handle=fixture.match.handle,
            record=fixture.match.record,
        )
        fixture.scans.update(fixture=None, former=former)
        fixture.late_entries.filter(fate=LateEntry.Fate.WAITING).update(fixture=None, former=former)
    spare = known.filter(late_entries=None).order_by("-pk")[MOST_REMEMBERED:]
    known.filter(pk__in=list(spare.values_list("pk", flat=True))).delete()
