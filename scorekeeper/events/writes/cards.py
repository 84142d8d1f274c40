"""Keeping a card for each card table."""

from scorekeeper.draws.lone_tables import table_count
from scorekeeper.events.models import Card, Event
from scorekeeper.events.reads.state import EventState
from scorekeeper.formats.events.plans import Plan


def tables_needed(plan: Plan, entrants: int) -> int:
    if plan.is_season:
        return 0
    if plan.is_mixer and not plan.has_partners:
        needed = table_count(entrants, plan.stages[0].rounds or 1)
    else:
        needed = entrants // (4 if plan.is_mixer else 2)
    return min(needed, plan.tables or needed)


def add(event: Event, tables: int, *, are_new: bool = True) -> None:
    """So that there are at least this many. A season's entrants have links, and need none printed."""
    is_new, missing = are_new and not event.plan.is_season, range(event.cards.count() + 1, tables + 1)
    Card.objects.bulk_create(Card(event=event, card_table=number, is_new=is_new) for number in missing)


def note_shown(now: EventState) -> None:
    now.event.cards.update(is_new=False)
