"""A finished match, cut down to what the figures need. What a match cannot give is None, never zero."""

from collections.abc import Sequence
from datetime import datetime
from sys import intern
from typing import Any, NamedTuple

from django.db.models import QuerySet

from scorekeeper.ratings.rating import Contest
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.named_games import own_game
from scorekeeper.rules.places import Fate, own_place
from scorekeeper.tables.models import StoredMatch, Table, people_in
from scorekeeper.tables.summaries import BATCH

SUMMED = ("hands", "bags", "contracts", "sets", "bids", "bids_made", "over", "nils", "nils_made")
# Whatever writes a record sets `changed_at`. The version would not do: a restore turns it back, and the start
# of the next match raises it.
FINGERPRINTED = ("pk", "link", "changed_at")

SeatSummary = dict[str, int]  # One of a summary's "seats".
Sums = tuple[int, ...]  # In the order of SUMMED. Empty if no hand is known.


class SideResult(NamedTuple):
    """A pair that a forfeit has parted is two of these, with one number."""

    number: int
    players: tuple[str, ...]  # Those who get the result: one for each seat.
    place: int
    fate: Fate
    total: int | None
    comeback: int
    sums: Sums  # Of the hands that a pair played together.


class FinishedMatch(NamedTuple):
    """They sort in the order of the history."""

    played_at: datetime
    pk: int
    link: str
    game: str
    own_game: str  # Wizard is one kind of Nines, and is known by its own name.
    sides: tuple[SideResult, ...]
    hands: tuple[tuple[str, Sums], ...]  # Of everyone who played any, substitutes too.
    is_forfeit: bool  # It was given up in a way that says nothing of anyone's strength.

    @property
    def contest(self) -> Contest:
        places = () if self.is_forfeit else tuple(side.place for side in self.sides)
        return Contest(tuple(side.players for side in self.sides), places)

    def side_of(self, name: str) -> SideResult:
        return next(side for side in self.sides if name in side.players)

    def difference(self, side: SideResult) -> float | None:
        """Against the other side's total, or the average of several."""
        others = self._other_totals(side)
        return side.total - sum(others) / len(others) if side.total is not None and others else None

    def margin(self, side: SideResult) -> int | None:
        others = self._other_totals(side)
        return side.total - max(others) if side.total is not None and others else None

    def _other_totals(self, side: SideResult) -> list[int]:
        return [each.total for each in self.sides if each is not side and each.total is not None]


def fingerprint_of(table: Table) -> int:
    """Changes whenever `read_finished` would give anything else."""
    return hash(frozenset(_finished_at(table).values_list(*FINGERPRINTED)))


def read_finished(table: Table) -> tuple[list[FinishedMatch], int]:
    """With the fingerprint of the very rows that were read, since a write may come between two queries."""
    columns = ("played_at", "game", "summary", "record__players", "record__substitutes")
    rows = _finished_at(table).values_list(*FINGERPRINTED, *columns).iterator(BATCH)
    matches, seen = [], []
    for pk, link, changed_at, played_at, game, summary, players, substitutes in rows:
        seen.append((pk, link, changed_at))
        seats = zip(map(intern, people_in(players, substitutes or ())), summary["seats"], strict=False)
        if people := {name: seat for name, seat in seats if summary["fates"][seat["seat"]]}:
            hands = tuple((name, _sums(seat)) for name, seat in people.items() if "hands" in seat)
            sides, is_forfeit = _sides(people, summary)
            own = intern(own_game(game, summary["preset"]))
            matches.append(FinishedMatch(played_at, pk, link, intern(game), own, sides, hands, is_forfeit))
    return matches, hash(frozenset(seen))


def _finished_at(table: Table) -> QuerySet[StoredMatch]:
    return table.matches.filter(is_deleted=False).exclude(status=PLAYING)


def _sides(people: dict[str, SeatSummary], summary: dict[str, Any]) -> tuple[tuple[SideResult, ...], bool]:
    """Also returns `is_forfeit`."""
    groups: dict[tuple[int, str], dict[str, SeatSummary]] = {}
    for name, seat in people.items():
        groups.setdefault((seat["side"], summary["fates"][seat["seat"]]), {})[name] = seat
    is_given_up = summary["is_walkover"] or any("conceded" in seat for seat in people.values())
    is_no_duel = summary["is_walkover"] and sorted(fate for _, fate in groups) != [Fate.LOST, Fate.WON]
    is_forfeit = is_no_duel or (is_given_up and not summary["hands"])
    has_totals = not is_no_duel and (any(summary["totals"]) or not is_forfeit)  # Noughts are then no score.
    return tuple(_side(groups[key], summary, has_totals) for key in sorted(groups)), is_forfeit


def _side(people: dict[str, SeatSummary], summary: dict[str, Any], has_totals: bool) -> SideResult:
    credited = {name: seat for name, seat in people.items() if "hands_only" not in seat}
    first = next(iter(credited.values()))
    fate = Fate(summary["fates"][first["seat"]])
    return SideResult(
        first["side"],
        tuple(credited),
        own_place(fate, summary["places"], first["side"]) or 2,  # Where all walked out, nobody is first.
        fate,
        first.get("total") if has_totals else None,
        first.get("comeback", 0),
        _shared_sums(list(credited.values()), len(people)),
    )


def _shared_sums(pair: Sequence[SeatSummary], head_count: int) -> Sums:
    """With one substitute, a pair shared the hands of whoever played fewer. With more, nobody can tell."""
    if len(pair) != 2 or head_count > 3:
        return ()
    return _sums(min(pair, key=lambda seat: seat.get("hands", 0)))


def _sums(seat: SeatSummary) -> Sums:
    return tuple([seat.get(name, 0) for name in SUMMED]) if "hands" in seat else ()
