"""An event as its file has it, as the API tells it, and for a calendar."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper import draws
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import EventState, versus
from scorekeeper.formats.events.calendars import Appointment
from scorekeeper.formats.events.files import EventFile
from scorekeeper.formats.events.plans import plan_json
from scorekeeper.formats.events.rounds import FiledFixture, FiledRound
from scorekeeper.server import languages


def as_file(now: EventState) -> EventFile:
    places = {entrant: place for place, entrant in enumerate(now.entrants)}
    # A match's own time of finishing is too coarse to put those who have come from it back in order.
    waiting = {each.entrant: each.since for each in draws.queue(now.tournament)}

    def placed(entrants: Iterable[int]) -> tuple[int, ...]:
        return tuple(places[each] for each in entrants)

    def as_filed(fixture: ScoredFixture) -> FiledFixture:
        sides = tuple(map(placed, fixture.sides))
        return FiledFixture(
            fixture.key, fixture.card_table, sides, fixture.slot, placed(fixture.forfeited), fixture.day
        )

    return EventFile(
        now.event.plan,
        tuple(each.listed for each in now.entrants.values()),
        key=now.event.key,
        stays=tuple(
            draws.Entrant(
                places[each.pk],
                each.joined,
                each.withdrew,
                each.is_paused,
                waiting.get(each.pk, each.queued_at),
            )
            for each in now.entrants.values()
        ),
        rounds=tuple(
            FiledRound(
                each.stage,
                tuple(map(as_filed, matches)),
                placed(each.byes),
                tuple(map(placed, each.groups)),
                each.is_closed,
                each.started_at if now.event.plan.stages[each.stage].is_open_play else None,
                tuple(map(placed, each.swaps)),
            )
            for each, matches in zip(now.rounds, now.matches, strict=True)
        ),
    )


def as_api_json(now: EventState) -> dict[str, Any]:
    def names(entrants: Iterable[int]) -> list[str]:
        return [now.entrants[each].name for each in entrants]

    def dated(stage: int, day: date | None) -> dict[str, object]:
        return {"date": day and day.isoformat()} if stages[stage].is_league else {}

    def match(stage: int, fixture: ScoredFixture) -> dict[str, object]:
        fates = fixture.fates
        return {
            "id": fixture.link,
            "table": fixture.card_table,
            **dated(stage, now.day_of(fixture)),
            "sides": list(map(names, fixture.sides)),
            "status": fixture.status,
            "winner": fixture.summary["winner"],
            "places": fixture.summary["places"] or None,
            "totals": fixture.totals,
            "forfeited": names(fixture.forfeited),
            "results": [[fates[each] for each in side] for side in fixture.sides] if fates else None,
        }

    def table(standings: Iterable[draws.Standing]) -> list[dict[str, object]]:
        with languages.in_english():
            worded: list[dict[str, Any]] = [vars(each) | {"why": str(each.why or "")} for each in standings]
        lines = (
            {key: value for key, value in each.items() if key != "is_still_in" and value is not None}
            for each in worded
        )
        return [{"name": now.entrants[each.pop("entrant")].name, **each} for each in lines]

    stages, rounds = now.event.plan.stages, zip(now.rounds, now.matches, now.dates, strict=True)
    return {
        "id": now.event.link,
        **plan_json(now.event.plan),
        "status": now.status,
        "winner": now.winner and now.winner.name,
        "sign_up": now.is_signing_up,
        "entrants": [
            {
                "name": each.name,
                "players": each.players,
                "withdrawn": each.withdrew is not None,
                "paused": each.is_paused,
            }
            for each in now.entrants.values()
        ],
        "rounds": [
            {
                "stage": each.stage,
                **dated(each.stage, day),
                "closed": each.is_closed,
                "byes": names(each.byes),
                "matches": [match(each.stage, one) for one in matches],
            }
            for each, matches, day in rounds
        ],
        "queue": [each.name for each in now.queue],
        "standings": table(now.placings),
        "first_stage": table(now.standings_in(0)),
    }


def as_appointments(now: EventState, entrant: int | None, origin: str) -> Iterator[Appointment]:
    """The dated matches that have been played or still can be: everyone's, or one entrant's."""
    for fixture in now.fixtures.values():
        is_wanted = entrant is None or entrant in fixture.entrants
        if (
            is_wanted
            and (day := now.day_of(fixture))
            and not (fixture.is_walkover or now.is_left_out(fixture))
        ):
            host, visitor = (now.entrants[each].name for each in fixture.entrants)
            details = _("%(event)s, round %(number)s. Hosted by %(host)s.") % {
                "event": now.event.plan.title,
                "number": now.round_index[fixture.round_id] + 1,
                "host": host,
            }
            yield Appointment(
                fixture.key, day, versus([host, visitor]), details, origin + now.event.get_absolute_url()
            )
