"""A finished match, cut down to what the figures need. What a match cannot give is None, never zero."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from sys import intern
from typing import Any, NamedTuple

from django.db.models import QuerySet

from scorekeeper.ratings.ladder import Contest
from scorekeeper.rules.places import Fate, fate_of
from scorekeeper.tables.models import StoredMatch, people_in
from scorekeeper.tables.summaries import BATCH, FINISHED

SUMMED = ("hands", "bags", "contracts", "sets", "bids", "bids_made", "over", "nils", "nils_made")

Tally = dict[str, int]
Sums = tuple[int, ...]  # In the order of SUMMED. Empty if no hand is known.


class Side(NamedTuple):
    players: tuple[str, ...]  # Those who get the result: one for each seat.
    place: int
    fate: Fate
    total: int | None
    comeback: int
    sums: Sums  # Of the hands that a pair played together.


class Finished(NamedTuple):
    """They sort in the order of the history."""

    played_at: datetime
    pk: int
    link: str
    game: str
    sides: tuple[Side, ...]
    hands: tuple[tuple[str, Sums], ...]  # Of everyone who played any, substitutes too.
    is_forfeit: bool

    @property
    def contest(self) -> Contest:
        places = () if self.is_forfeit else tuple(side.place for side in self.sides)
        return Contest(tuple(side.players for side in self.sides), places)

    def side_of(self, name: str) -> Side:
        return next(side for side in self.sides if name in side.players)

    def difference(self, side: Side) -> float | None:
        """Against the other side's total, or the average of several."""
        others = self._other_totals(side)
        return side.total - sum(others) / len(others) if side.total is not None and others else None

    def margin(self, side: Side) -> int | None:
        others = self._other_totals(side)
        return side.total - max(others) if side.total is not None and others else None

    def _other_totals(self, side: Side) -> list[int]:
        return [each.total for each in self.sides if each is not side and each.total is not None]


def read_finished(matches: QuerySet[StoredMatch]) -> Iterator[Finished]:
    rows = matches.filter(is_deleted=False, status__in=FINISHED).values_list(
        "played_at", "pk", "link", "game", "summary", "record__players", "record__substitutes"
    )
    for played_at, pk, link, game, summary, players, substitutes in rows.iterator(BATCH):
        seats = zip(map(intern, people_in(players, substitutes or ())), summary["seats"], strict=False)
        tallies = {name: tally for name, tally in seats if summary["places"][tally["side"]]}
        hands = tuple((name, _sums(tally)) for name, tally in tallies.items() if "hands" in tally)
        is_forfeit = not hands and any("conceded" in tally for tally in tallies.values())
        yield Finished(
            played_at, pk, link, intern(game), _sides(tallies, summary, is_forfeit), hands, is_forfeit
        )


def _sides(tallies: dict[str, Tally], summary: dict[str, Any], is_forfeit: bool) -> tuple[Side, ...]:
    by_side: dict[int, dict[str, Tally]] = {}
    for name, tally in tallies.items():
        by_side.setdefault(tally["side"], {})[name] = tally
    has_totals = any(summary["totals"]) or not is_forfeit  # A forfeit's noughts are no score.
    return tuple(_side(by_side[side], summary["places"], has_totals) for side in sorted(by_side))


def _side(tallies: dict[str, Tally], places: list[Any], has_totals: bool) -> Side:
    credited = {name: tally for name, tally in tallies.items() if "hands_only" not in tally}
    first = next(iter(credited.values()))
    return Side(
        tuple(credited),
        places[first["side"]],
        fate_of(places, first["side"]),
        first.get("total") if has_totals else None,
        first.get("comeback", 0),
        _shared_sums(list(credited.values()), people=len(tallies)),
    )


def _shared_sums(pair: Sequence[Tally], people: int) -> Sums:
    """With one substitute, a pair shared the hands of whoever played fewer. With more, nobody can tell."""
    if len(pair) != 2 or people > 3:
        return ()
    return _sums(min(pair, key=lambda tally: tally.get("hands", 0)))


def _sums(tally: Tally) -> Sums:
    return tuple([tally.get(name, 0) for name in SUMMED]) if "hands" in tally else ()
