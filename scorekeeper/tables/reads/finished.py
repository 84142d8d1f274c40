"""A finished match, cut down to what the figures need. What a match cannot give is None, never zero."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from sys import intern
from typing import Any, NamedTuple

from django.db.models import QuerySet

from scorekeeper.ratings.ladder import Contest
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.places import Fate, own_place
from scorekeeper.tables.models import StoredMatch, people_in
from scorekeeper.tables.summaries import BATCH

SUMMED = ("hands", "bags", "contracts", "sets", "bids", "bids_made", "over", "nils", "nils_made")

Tally = dict[str, int]
Sums = tuple[int, ...]  # In the order of SUMMED. Empty if no hand is known.


class Side(NamedTuple):
    """A pair that a forfeit has parted is two of these, with one number."""

    number: int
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
    is_forfeit: bool  # It was given up in a way that says nothing of anyone's strength.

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
    rows = (
        matches.filter(is_deleted=False)
        .exclude(status=PLAYING)
        .values_list("played_at", "pk", "link", "game", "summary", "record__players", "record__substitutes")
    )
    for played_at, pk, link, game, summary, players, substitutes in rows.iterator(BATCH):
        seats = zip(map(intern, people_in(players, substitutes or ())), summary["seats"], strict=False)
        if tallies := {name: tally for name, tally in seats if summary["fates"][tally["seat"]]}:
            hands = tuple((name, _sums(tally)) for name, tally in tallies.items() if "hands" in tally)
            sides, is_forfeit = _sides(tallies, summary)
            yield Finished(played_at, pk, link, intern(game), sides, hands, is_forfeit)


def _sides(tallies: dict[str, Tally], summary: dict[str, Any]) -> tuple[tuple[Side, ...], bool]:
    """Also returns `is_forfeit`."""
    groups: dict[tuple[int, str], dict[str, Tally]] = {}
    for name, tally in tallies.items():
        groups.setdefault((tally["side"], summary["fates"][tally["seat"]]), {})[name] = tally
    is_given_up = summary["is_walkover"] or any("conceded" in tally for tally in tallies.values())
    is_no_duel = summary["is_walkover"] and sorted(fate for _, fate in groups) != [Fate.LOST, Fate.WON]
    is_forfeit = is_no_duel or (is_given_up and not summary["hands"])
    has_totals = not is_no_duel and (any(summary["totals"]) or not is_forfeit)  # Noughts are then no score.
    return tuple(_side(groups[key], summary, has_totals) for key in sorted(groups)), is_forfeit


def _side(tallies: dict[str, Tally], summary: dict[str, Any], has_totals: bool) -> Side:
    credited = {name: tally for name, tally in tallies.items() if "hands_only" not in tally}
    first = next(iter(credited.values()))
    fate = Fate(summary["fates"][first["seat"]])
    return Side(
        first["side"],
        tuple(credited),
        own_place(fate, summary["places"], first["side"]) or 2,  # Where all walked out, nobody is first.
        fate,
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
