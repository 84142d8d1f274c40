"""Entries for a match that has left the draw. They go to it if it is drawn again, or to the organiser."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction

from scorekeeper import draws
from scorekeeper.events.models import Event, Fixture, FormerFixture, LateEntry
from scorekeeper.events.reads.alerts import waiting_strays
from scorekeeper.events.reads.fixtures import facts_of
from scorekeeper.events.reads.state import Action, EventState
from scorekeeper.events.writes import late_entries
from scorekeeper.formats import values
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.events.seats import Sides, entrant_at
from scorekeeper.formats.names import isolated
from scorekeeper.formats.reader import read_hand
from scorekeeper.formats.writer import hand_json
from scorekeeper.rules import seating
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.match import Match
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes.transactions import changing

Fate = LateEntry.Fate


def hold(
    formers: Sequence[FormerFixture], writer: Writer, body: Mapping[str, Any], *, has_keypad: bool
) -> bool:
    """Returns whether it was for one of these, which had one link. `has_keypad` is for its match now."""
    if (former := _meant(formers, body, has_keypad)) is None:
        return False
    with changing(former.event.table_id):
        if not FormerFixture.objects.scored_by(writer.device).filter(pk=former.pk).exists():
            return False
        seated = _reseated(body, former.sides, former.sides, former.match())
        late_entries.keep(former.event_id, writer, seated, former_id=former.pk)
        deliver(former.event)
    return True


def _meant(
    formers: Sequence[FormerFixture], body: Mapping[str, Any], has_keypad: bool
) -> FormerFixture | None:
    """The one whose sides are most like those that the entry names, since a name may have been corrected."""
    named, count = _players(body), len(formers[0].sides)

    def likeness(record: Mapping[str, Any]) -> int:
        seated = [isolated(name) for name in record["players"]]
        ours, theirs = ([set(each[side::count]) for side in range(count)] for each in (named, seated))
        return sum(max(len(side & other) for other in theirs) for side in ours)

    best = max(reversed(formers), key=lambda each: likeness(each.record))
    present = StoredMatch.objects.filter(link=best.link).first()
    return None if present and likeness(present.record) + has_keypad > likeness(best.record) else best


def _players(body: Mapping[str, Any]) -> list[str]:
    return [str(name) for name in values.items(body.get("players"), '"players"')]


def deliver(event: Event) -> None:
    """Any that do not fit, or find it closed, wait at the match as late entries. The table is held."""
    strays = waiting_strays(event)
    for former in event.former_fixtures.filter(late_entries__in=strays).distinct():
        in_round = Fixture.objects.filter(round__event=event, round__number=former.round_number)
        meetings = [each for each in in_round.order_by("position") if _line_up(each) == _line_up(former)]
        if len(meetings) <= former.meeting:
            continue
        fixture = meetings[former.meeting]
        for entry in strays.filter(former=former):
            entry.fixture = fixture
            entry.body = _reseated(entry.body, former.sides, fixture.sides, fixture.match.match())
            entry.save()
        if fixture.match.status == PLAYING and (facts := facts_of(fixture.match_id)) and facts.is_live:
            with suppress(Conflict), transaction.atomic():
                late_entries.accept(
                    event, fixture.late_entries.filter(fate=Fate.WAITING).exclude(former=None)
                )


def _line_up(fixture: Fixture | FormerFixture) -> object:
    return draws.Fixture(fixture.sides).line_up


def _reseated(body: Mapping[str, Any], was: Sides, sides: Sides, match: Match) -> Mapping[str, Any]:
    """Each number stays with its player, and a name that has changed with its entrant."""
    named, seated = _players(body), [isolated(name) for name in match.players]
    if named == seated or not len(named) == len(set(named)) == len(seated):
        return body
    free = [seat for seat, name in enumerate(seated) if name not in named]

    def seat_of(old: int, name: str) -> int:
        if name in seated:
            return seated.index(name)
        free.sort(key=lambda seat: entrant_at(sides, seat) != entrant_at(was, old))
        return free.pop(0)

    seats = [seat_of(*each) for each in enumerate(named)]
    try:
        hands = {
            key: read_hand(body[key], match.rules, match.players) for key in ("was", "hand") if body.get(key)
        }
    except (FormatError, RuleError):
        return body  # The organiser is shown why.
    moved = {key: hand_json(seating.moved(hand, seats, match.rules)) for key, hand in hands.items()}
    return {**body, **moved, "players": seated}


def decline(former_id: int, up_to: int) -> Action:
    def action(now: EventState) -> None:
        waiting_strays(now.event).filter(former_id=former_id, pk__lte=up_to).update(fate=Fate.DECLINED)

    return action
