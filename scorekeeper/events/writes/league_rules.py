"""A league's matches are all made at its start, so those yet to begin must follow a change of plan."""

from collections.abc import Iterator

from scorekeeper.events.models import Event, Fixture
from scorekeeper.events.reads.state import current_state
from scorekeeper.events.writes import seating
from scorekeeper.formats.events.plans import Plan
from scorekeeper.tables.writes import match_writes
from scorekeeper.tables.writes.transactions import changing, in_steps
from scorekeeper.tables.writes.write_path import write_for_event


def follow_plan(event: Event, was: Plan) -> None:
    """Only what has changed is passed on, so a match keeps any other rule that it was given."""
    now = current_state(event)
    if not now.is_in_a_league:
        return
    old, new = (each.rules_for(now.stage).values for each in (was, now.event.plan))
    changed = [name for name in new if new[name] != old.get(name)]
    is_retitled = now.event.plan.title != was.title

    def work() -> Iterator[None]:
        for each in now.live_matches:
            # Others write between the steps, so the match and the plan are both read afresh.
            found = Fixture.objects.select_related("match", "round__event").filter(pk=each.id).first()
            if found and not found.match.summary["has_entry"]:
                plan, stored = found.round.event.plan, found.match
                if changed:
                    rules = plan.rules_for(now.stage).values
                    write_for_event(
                        stored, match_writes.change_rules({name: rules[name] for name in changed})
                    )
                if is_retitled:
                    write_for_event(stored, seating.retitle(seating.title_of(plan, found.round, None)))
            yield

    if changed or is_retitled:
        in_steps(lambda: changing(event.table_id), work())
