"""Entries that were still on a phone when their match closed. They wait for the organiser."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.events.models import Event, LateEntry
from scorekeeper.events.reads.fixtures import facts_of
from scorekeeper.events.reads.state import Action, EventState
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import for_display
from scorekeeper.formats.text import score_line, verdict
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.replay import replay
from scorekeeper.tables.access import SCAN_THE_CARD, Role, Writer
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.refusals import Conflict, NoRight
from scorekeeper.tables.writes import entries, undoing
from scorekeeper.tables.writes.transactions import changing

MOST_FOR_A_MATCH = 1_000
LONGEST_BODY = 10_000

Fate = LateEntry.Fate


def hold(stored: StoredMatch, writer: Writer, body: Mapping[str, Any]) -> None:
    with changing(stored.table_id, is_news=False):
        facts = facts_of(stored.pk, device=writer.device)
        if facts is None or facts.role < Role.CARD:
            raise NoRight(SCAN_THE_CARD)
        keep(facts.event_id, writer, body, fixture_id=facts.fixture_id)


def keep(event_id: int, writer: Writer, body: Mapping[str, Any], **where: int) -> None:
    """`where` names its fixture, or its former one. The caller holds the table."""
    if not body.get("undo"):
        entries.operation_of(body)
    in_the_event = Q(fixture__round__event_id=event_id) | Q(former__event_id=event_id)
    if LateEntry.objects.filter(in_the_event, write_id=writer.write_id).exists():
        return
    if LateEntry.objects.filter(**where).count() >= MOST_FOR_A_MATCH or len(str(body)) > LONGEST_BODY:
        raise NoRight(
            _("This match is closed, and can hold no more for the organiser. Show them this phone.")
        )
    tapped_at = timezone.now() - writer.waited
    LateEntry.objects.create(
        **where, device=writer.device, write_id=writer.write_id, body=body, tapped_at=tapped_at
    )


def decide(fixture_id: int, up_to: int, fate: Fate) -> Action:
    """All that the organiser was shown, or none. `up_to` is the id of the last of them."""

    def action(now: EventState) -> None:
        waiting = LateEntry.objects.filter(
            fixture__round__event=now.event, fixture_id=fixture_id, pk__lte=up_to, fate=Fate.WAITING
        )
        if fate == Fate.ACCEPTED:
            accept(now.event, waiting)
        else:
            waiting.update(fate=fate)

    return action


def accept(event: Event, waiting: QuerySet[LateEntry]) -> None:
    for entry in waiting.select_related("fixture__match"):
        waited = timezone.now() - entry.tapped_at
        writer = Writer(entry.device, event.organiser_token, entry.write_id, waited=waited)
        try:
            if entry.fixture:
                entries.save(entry.fixture.match, writer, entry.body)
        except (Conflict, RuleError, FormatError) as error:
            raise Conflict(_("They cannot be accepted as they are. %(reason)s") % {"reason": error}) from None
    waiting.update(fate=Fate.ACCEPTED)


class Preview(NamedTuple):
    changes: list[str]
    outcome: str  # Empty if they do not fit the match as it now is.


def preview(stored: StoredMatch, waiting: Sequence[LateEntry]) -> Preview:
    """What accepting them would do. Nothing is saved."""
    match, changes = stored.match(), list[str]()
    undone, own = {str(each.body.get("undo")) for each in waiting}, {each.write_id for each in waiting}
    for entry in waiting:
        undoes = str(entry.body.get("undo") or "")
        if entry.write_id in undone or undoes in own:
            continue
        try:
            operation = (
                undoing.previewed(entry.device, undoes) if undoes else entries.operation_of(entry.body)
            )
            edit = operation(stored, match)
        except (Conflict, RuleError, FormatError) as error:
            return Preview([*changes, str(error)], "")
        if edit:
            match, changes = edit.sheet.match, [*changes, str(edit.words or "")]
    sheet = replay(for_display(match))
    return Preview(changes, f"{verdict(sheet)}. {score_line(sheet)}")
