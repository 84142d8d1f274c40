"""An event as its file has it, and as the API tells it."""

from collections.abc import Iterable
from dataclasses import asdict

from scorekeeper import draws
from scorekeeper.events.reads.fixtures import Drawn
from scorekeeper.events.reads.proceedings import Proceedings
from scorekeeper.formats.events.files import EventFile, FiledPairing, FiledRound
from scorekeeper.formats.events.plans import plan_json


def as_file(now: Proceedings) -> EventFile:
    places = {entrant: place for place, entrant in enumerate(now.entrants)}

    def placed(entrants: Iterable[int]) -> tuple[int, ...]:
        return tuple(places[each] for each in entrants)

    def pairing(drawn: Drawn) -> FiledPairing:
        sides = tuple(map(placed, drawn.sides))
        return FiledPairing(drawn.key, drawn.card_table, sides, drawn.slot, placed(drawn.forfeited))

    return EventFile(
        now.event.plan,
        tuple(each.listed for each in now.entrants.values()),
        key=now.event.key,
        stays=tuple(
            draws.Entrant(places[each.pk], each.joined, each.withdrew) for each in now.entrants.values()
        ),
        rounds=tuple(
            FiledRound(each.stage, tuple(map(pairing, matches)), placed(each.byes))
            for each, matches in zip(now.rounds, now.matches, strict=True)
        ),
    )


def as_api_json(now: Proceedings) -> dict[str, object]:
    def names(entrants: Iterable[int]) -> list[str]:
        return [now.entrants[each].name for each in entrants]

    def match(drawn: Drawn) -> dict[str, object]:
        fates = drawn.fates
        return {
            "id": drawn.link,
            "table": drawn.card_table,
            "sides": list(map(names, drawn.sides)),
            "status": drawn.status,
            "winner": drawn.summary["winner"],
            "places": drawn.summary["places"] or None,
            "totals": drawn.totals,
            "forfeited": names(drawn.forfeited),
            "results": [[fates[each] for each in side] for side in drawn.sides] if fates else None,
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
