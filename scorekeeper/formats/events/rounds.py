"""The rounds in an event's file. An entrant is its place in the event's list, and a match is its key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain
from typing import Any

from scorekeeper import draws
from scorekeeper.formats import values
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.events.plans import Plan, only_given, read_date
from scorekeeper.formats.names import LONGEST_NAME
from scorekeeper.formats.reader import LONGEST_KEY, MOST_SEATS
from scorekeeper.rules.match import Match
from scorekeeper.words import Words, grouped, phrase

ROUND_KEYS = frozenset({"stage", "matches", "byes", "groups", "closed", "started_at", "swaps"})
MOST_SWAPS = 1_000  # In a round. Each is made again whenever its seeds are checked.
FIXTURE_KEYS = frozenset({"match", "table", "sides", "slot", "forfeited", "date"})
MOST_FILED_ROUNDS = 2 * draws.MAX_ROUNDS
LONGEST_SLOT = 10


@dataclass(frozen=True)
class FiledFixture:
    match_key: str
    card_table: int | None
    sides: tuple[tuple[int, ...], ...]
    slot: str = ""
    forfeited: tuple[int, ...] = ()
    day: date | None = None  # Where it has been moved from its round's.

    @property
    def entrants(self) -> tuple[int, ...]:
        return sum(self.sides, ())


@dataclass(frozen=True)
class FiledRound:
    stage: int
    fixtures: tuple[FiledFixture, ...]
    byes: tuple[int, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()
    is_closed: bool = False
    started_at: datetime | None = None  # Of open play, whose time runs from then.
    swaps: tuple[tuple[int, ...], ...] = ()


def read_round(written: Any, places: Mapping[str, int]) -> FiledRound:
    def entrants(names: Any, what: Words) -> tuple[int, ...]:
        listed = [
            values.text(each, phrase("An entrant"), 3 * LONGEST_NAME) for each in values.items(names, what)
        ]
        if strangers := [name for name in listed if name not in places]:
            raise FormatError(phrase("%(name)s is not among the entrants.", name=values.shown(strangers[0])))
        return tuple(places[name] for name in listed)

    def fixture(found: Mapping[str, Any]) -> FiledFixture:
        return FiledFixture(
            values.text(found.get("match"), '"match"', LONGEST_KEY),
            values.optional_whole(found.get("table"), '"table"'),
            tuple(
                entrants(side, phrase("A side"))
                for side in values.items(found.get("sides"), '"sides"')[:MOST_SEATS]
            ),
            values.text(found.get("slot"), '"slot"', LONGEST_SLOT),
            entrants(found.get("forfeited"), '"forfeited"'),
            read_date(found.get("date")),
        )

    found = values.fields(written, phrase("A round"), ROUND_KEYS)
    if len(matches := values.items(found.get("matches"), '"matches"')) > draws.MAX_MATCHES:
        raise FormatError(
            phrase("An event can have at most %(most)s matches.", most=grouped(draws.MAX_MATCHES))
        )
    swaps = tuple(entrants(each, phrase("A swap")) for each in values.items(found.get("swaps"), '"swaps"'))
    if len(swaps) > MOST_SWAPS or any(len(each) != 2 for each in swaps):
        raise FormatError(
            phrase("A swap is of two entrants, and a round has at most %(most)s.", most=grouped(MOST_SWAPS))
        )
    return FiledRound(
        values.whole(found.get("stage"), '"stage"'),
        tuple(fixture(values.fields(each, phrase("A round's match"), FIXTURE_KEYS)) for each in matches),
        entrants(found.get("byes"), '"byes"'),
        tuple(entrants(pool, phrase("A pool")) for pool in values.items(found.get("groups"), '"groups"')),
        values.flag(found.get("closed"), '"closed"'),
        values.moment(found.get("started_at"), '"started_at"'),
        swaps,
    )


def check_rounds(plan: Plan, rounds: Sequence[FiledRound], unused: dict[str | None, Match]) -> None:
    last_stage, pools = 0, rounds[0].groups if rounds else ()
    for number, each in enumerate(rounds, 1):
        with values.located(phrase("Round %(number)s", number=number)):
            if not last_stage <= each.stage < min(number, len(plan.stages)):
                raise FormatError(phrase("It cannot be in stage %(number)s.", number=each.stage))
            stage, is_first = plan.stages[each.stage], number == 1 or each.stage != last_stage
            _check_seats(each, stage)
            for fixture in each.fixtures:
                _check_match(plan, fixture, unused.pop(fixture.match_key, None))
            if (each.is_closed and not (stage.is_league or stage.is_open_play)) or (
                stage.is_open_play and not is_first
            ):
                raise FormatError(phrase("It does not fit its stage's format."))
            pools = each.groups if is_first else pools
            if stage.groups > 1 or each.groups:
                _check_pools(each, pools, stage.groups, is_first)
            if stage.is_knockout and is_first:
                _check_bracket(each)
        last_stage = each.stage


def _check_seats(filed: FiledRound, stage: draws.Stage) -> None:
    """Only open play and a series give anyone more than one match in a round."""
    pairings = {
        (each.slot if stage.has_series else at, *sorted(each.entrants)): each.entrants
        for at, each in enumerate(filed.fixtures)
    }
    lists = pairings.values() if stage.is_open_play else [(*filed.byes, *chain(*pairings.values()))]
    if any(len(set(each)) < len(each) for each in lists):
        raise FormatError(phrase("An entrant is there twice."))
    if not all(
        each.card_table is None or 1 <= each.card_table <= draws.MAX_TABLES for each in filed.fixtures
    ):
        raise FormatError(phrase("A table's number is out of range."))


def _check_match(plan: Plan, fixture: FiledFixture, match: Match | None) -> None:
    if match is None:
        raise FormatError(
            phrase('The file has no match "%(key)s", or it is used twice.', key=fixture.match_key)
        )
    on_a_side = 2 if plan.is_mixer and plan.has_partners else 1
    is_fitting = match.rules.game == plan.game.game and match.rules.players in plan.table_sizes
    if not is_fitting or [len(side) for side in fixture.sides] != [on_a_side] * len(match.rules.sides):
        raise FormatError(phrase('The match "%(key)s" does not fit its sides.', key=fixture.match_key))


def _check_pools(filed: FiledRound, pools: Sequence[Sequence[int]], count: int, is_first: bool) -> None:
    pool_of = {each: at for at, pool in enumerate(pools) for each in pool}
    here = [*filed.byes, *chain(*(each.entrants for each in filed.fixtures))]
    is_whole = sorted(here) == sorted(chain(*pools)) if is_first else pool_of.keys() >= set(here)
    is_apart = all(len(set(map(pool_of.get, each.entrants))) == 1 for each in filed.fixtures)
    if len(pools) != count or not (is_whole and is_apart):
        raise FormatError(phrase('Its matches do not fit the stage\'s "groups".'))


def _check_bracket(first: FiledRound) -> None:
    pairings = {(each.slot, *sorted(each.entrants)) for each in first.fixtures}
    lines = len(pairings) + len(first.byes)
    slots = {f"W1-{line}" for line in range(1, lines + 1)} & {each.slot for each in first.fixtures}
    if not pairings or lines.bit_count() != 1 or len(slots) < len(pairings):
        raise FormatError(phrase("Its matches and byes do not make a bracket."))


def round_json(filed: FiledRound, names: Sequence[str]) -> dict[str, Any]:
    def named(places: Sequence[int]) -> list[str]:
        return [names[place] for place in places]

    def fixture_json(each: FiledFixture) -> dict[str, Any]:
        written = {"table": each.card_table, "match": each.match_key, "sides": list(map(named, each.sides))}
        moved = each.day and each.day.isoformat()
        return written | only_given({"slot": each.slot, "forfeited": named(each.forfeited), "date": moved})

    started_at = filed.started_at and filed.started_at.isoformat(timespec="seconds")
    return {
        "stage": filed.stage,
        "byes": named(filed.byes),
        **only_given(
            {"groups": list(map(named, filed.groups)), "closed": filed.is_closed, "started_at": started_at}
        ),
        **only_given({"swaps": list(map(named, filed.swaps))}),
        "matches": list(map(fixture_json, filed.fixtures)),
    }
