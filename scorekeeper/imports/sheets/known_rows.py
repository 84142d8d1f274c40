"""Which of a spreadsheet's rows a table has already. A row has no key of its own to tell by."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef

from scorekeeper.formats.names import folded
from scorekeeper.formats.result_sheets.mending import Candidate, near_matches
from scorekeeper.formats.result_sheets.outlines import (
    Outline,
    differences,
    outline_of,
    sides_of,
    swapped_names,
)
from scorekeeper.formats.result_sheets.sequence import ResultRow
from scorekeeper.imports import earlier_imports
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.match import Match
from scorekeeper.tables import summaries, tokens
from scorekeeper.tables.models import UNDATED, Change, Table


class Held(NamedTuple):
    key: str
    outline: Outline
    is_deleted: bool
    is_changed: bool  # By anything but a rename or a merge.
    is_playing: bool
    is_result: bool
    came_with: int | None

    def has_other_players(self, row: Match) -> bool:
        return self.outline.players != {*map(folded, row.players)}


class Differing(NamedTuple):
    row: ResultRow
    held: Held
    is_mended: bool  # If not, the row is as it was imported, and the match has been corrected since.


@dataclass
class Sorting:
    new: list[ResultRow] = field(default_factory=list)
    known: list[ResultRow] = field(default_factory=list)
    deleted: list[ResultRow] = field(default_factory=list)
    differing: list[Differing] = field(default_factory=list)
    ties: dict[str, str] = field(default_factory=dict)  # Found this time: see `rows_tied`.


def with_keys(rows: Sequence[ResultRow]) -> list[ResultRow]:
    """Named after what the sheet says, and counted, since two identical rows are two matches.

    Tables hold these keys, so they can never change, and no joining of names may enter them.
    """
    seen: Counter[str] = Counter()
    keyed = []
    for line, match in rows:
        seen[essence := outline_of(match).essence] += 1
        keyed.append(ResultRow(line, replace(match, key=tokens.digest(essence, str(seen[essence]))[:16])))
    return keyed


class KnownRows:
    def __init__(self, table: Table | None, rows: Sequence[ResultRow]) -> None:
        """The rows come from `with_keys`, with their names as written."""
        self._others = {each.key: each for each in _held_by(table)} if table else {}
        self._keys = set(self._others)
        tied = earlier_imports.rows_tied(table) if table else {}
        self._tied_matches = set(tied.values())
        self._written = {match.key or "": match for _, match in rows}
        self._settled = {
            key: self._others.pop(tied[key]) for key in self._written if tied.get(key) in self._others
        }
        unsettled = (key for key in self._written if key not in self._settled)
        self._own = {key: self._others.pop(key) for key in unsettled if key in self._others}

    def names_taken(self) -> dict[str, str]:
        """The group's name for those whom a join, a rename or a merge changed. Both are folded.

        A match that has been corrected tells nothing: someone else may have had that seat.
        """
        swaps = Counter(
            swap
            for key, held in self._own.items()
            if not held.is_changed and held.has_other_players(self._written[key])
            for swap in swapped_names(held.outline, outline_of(self._written[key])).items()
        )
        return dict(swap for swap, _ in reversed(swaps.most_common()))

    def sort(self, rows: Sequence[ResultRow]) -> Sorting:
        """The rows have their names joined by now."""
        unknown = (
            match for _, match in rows if match.key not in self._settled and match.key not in self._own
        )
        same, near = self._look_alikes(list(unknown))
        sorting = Sorting(ties={key: held.key for key, held in same.items()})
        for row in rows:
            key = row.match.key or ""
            if key in near:
                sorting.differing.append(Differing(row, near[key], is_mended=True))
            elif not (held := self._settled.get(key) or self._own.get(key) or same.get(key)):
                sorting.new.append(row)
            elif held.is_deleted:
                sorting.deleted.append(row)
            elif key in self._own and _has_parted(held, row.match):
                sorting.differing.append(Differing(row, held, is_mended=key in self._tied_matches))
            else:
                sorting.known.append(row)
        return sorting

    def free_key(self, key: str) -> str:
        """For a row that is to be added, though its own key may be on a match that is now another row's."""
        while key in self._keys:
            key = tokens.digest(key)[:16]
        return key

    def _look_alikes(self, rows: Sequence[Match]) -> tuple[dict[str, Held], dict[str, Held]]:
        """The matches that say just the same as a row, and then those that nearly do."""
        others = {key: held for key, held in self._others.items() if not held.is_playing}
        if not (others and rows):
            return {}, {}
        by_essence: defaultdict[str, deque[str]] = defaultdict(deque)
        for held in sorted(others.values(), key=lambda each: each.is_deleted):
            by_essence[held.outline.essence].append(held.key)
        same, unlike = {}, {}
        for row in rows:
            if keys := by_essence.get((outline := outline_of(row)).essence):
                same[row.key or ""] = others.pop(keys.popleft())
            else:
                unlike[row.key or ""] = outline
        overlapped = {
            held.came_with for held in (*self._own.values(), *self._settled.values()) if held.is_result
        }
        candidates = {
            key: Candidate(held.outline, held.is_result, held.is_result and held.came_with in overlapped)
            for key, held in others.items()
        }
        return same, {key: others[found] for key, found in near_matches(unlike, candidates).items()}


def _has_parted(held: Held, row: Match) -> bool:
    """A match that nobody has changed can differ only by names that are now joined in another way."""
    may_differ = held.is_changed or held.has_other_players(row)
    return may_differ and bool(differences(held.outline, outline_of(row)))


def _held_by(table: Table) -> Iterator[Held]:
    changes = Change.objects.effective().filter(match=OuterRef("pk"))
    matches = table.matches.annotate(is_changed=Exists(changes)).order_by("played_at", "pk")
    columns = ("key", "game", "status", "played_at", "summary", "is_deleted", "is_changed", "came_with")
    for row in matches.values(*columns, players=F("record__players")).iterator(summaries.BATCH):
        played_at, summary = row["played_at"], row["summary"]
        moment = None if played_at == UNDATED else played_at.astimezone(table.zone)
        sides = sides_of(row["players"], len(summary["sides"]), summary["totals"], summary["winner"])
        yield Held(
            row["key"],
            Outline(row["game"], moment, summary["title"], sides),
            is_deleted=row["is_deleted"],
            is_changed=row["is_changed"],
            is_playing=row["status"] == PLAYING,
            is_result=summary["is_result"],
            came_with=row["came_with"],
        )
