"""An event as its file has it, and as the API tells it."""

from collections.abc import Iterable
from dataclasses import asdict

from scorekeeper import draws
from scorekeeper.events.reads.fixtures import ScoredFixture
from scorekeeper.events.reads.state import EventState
from scorekeeper.formats.events.files import EventFile, FiledFixture, FiledRound
from scorekeeper.formats.events.plans import plan_json


def as_file(now: EventState) -> EventFile:
    places = {entrant: place for place, entrant in enumerate(now.entrants)}

    def placed(entrants: Iterable[int]) -> tuple[int, ...]:
        return tuple(places[each] for each in entrants)

    def as_filed(fixture: ScoredFixture) -> FiledFixture:
        sides = tuple(map(placed, fixture.sides))
        return FiledFixture(fixture.key, fixture.card_table, sides, fixture.slot, placed(fixture.forfeited))

    return EventFile(
        now.event.plan,
        tuple(each.listed for each in now.entrants.values()),
        key=now.event.key,
        stays=tuple(
            draws.Entrant(places[each.pk], each.joined, each.withdrew) for each in now.entrants.values()
        ),
        rounds=tuple(
            FiledRound(each.stage, tuple(map(as_filed, matches)), placed(each.byes))
            for each, matches in zip(now.rounds, now.matches, strict=True)
        ),
    )


def as_api_json(now: EventState) -> dict[str, object]:
    def names(entrants: Iterable[int]) -> list[str]:
        return [now.entrants[each].name for each in entrants]

    def match(fixture: ScoredFixture) -> dict[str, object]:
        fates = fixture.fates
        return {
            "id": fixture.link,
            "table": fixture.card_table,
            "sides": list(map(names, fixture.sides)),
            "status": fixture.status,
            "winner": fixture.summary["winner"],
            "places": fixture.summary["places"] or None,
            "totals": fixture.totals,
            "forfeited": names(fixture.forfeited),
            "results": [[fates[each] for each in side] for side in fixture.sides] if fates else None,
        }

    def table(standings: Iterable[draws.Standing]) -> list[dict[str, object]]:
        lines = (
            {key: value for key, value in asdict(each).items() if key != "is_still_in"} for each in standings
        )
        return [{"name": now.entrants[each.pop("entrant")].name, **each} for each in lines]

    rounds = zip(now.rounds, now.matches, strict=True)
    return {
        "id": now.event.link,
        **plan_json(now.event.plan),
        "status": now.status,
        "winner": now.winner and now.winner.name,
        "sign_up": now.is_signing_up,
        "entrants": [
            {"name": each.name, "players": each.players, "withdrawn": each.withdrew is not None}
            for each in now.entrants.values()
        ],
        "rounds": [
            {"stage": each.stage, "byes": names(each.byes), "matches": list(map(match, matches))}
            for each, matches in rounds
        ],
        "standings": table(now.placings),
        "first_stage": table(draws.standings(now.tournament, 0) if now.stage else now.placings),
    }
