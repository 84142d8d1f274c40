"""A row that is nearly a match that the table has: finding that match, and what it would become."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from scorekeeper.formats.identity import Aspect
from scorekeeper.formats.names import folded
from scorekeeper.formats.result_sheets.outlines import (
    Outline,
    counterparts,
    differences,
    outline_of,
    swapped_names,
)
from scorekeeper.rules.match import Match, Result
from scorekeeper.rules.playing_on import reopened

# The day, the players and the totals each give 2 if they are the same, and 1 if they nearly are.
NEAR_ENOUGH = 4
MOST_ALIKE = 6
MOST_TRIED = 8  # Of those that share one trait with a row. It keeps the work in step with the rows.


class Candidate(NamedTuple):
    outline: Outline
    is_result: bool  # With no hands, so that anything about it can be mended.
    is_missed: bool  # The sheet has the rows that came with it, and no longer has its own.


def near_matches(rows: Mapping[str, Outline], candidates: Mapping[str, Candidate]) -> dict[str, str]:
    """The key of each row's match, by the row's. The likest are paired first, and no match twice."""
    by_trait: defaultdict[Hashable, dict[str, None]] = defaultdict(dict)
    for key, candidate in candidates.items():
        for trait in _traits(candidate.outline):
            by_trait[trait][key] = None
    paired, waiting = {}, dict(rows)
    for least in range(MOST_ALIKE, NEAR_ENOUGH - 1, -1):
        for row_key, row in list(waiting.items()):
            tried = (key for trait in _traits(row) for key in islice(by_trait.get(trait, ()), MOST_TRIED))
            points = {key: _likeness(candidates[key], row) for key in dict.fromkeys(tried)}
            best = max(points, key=points.__getitem__, default="")
            if points.get(best, 0) >= least:
                paired[row_key] = best
                for trait in _traits(candidates[best].outline):
                    by_trait[trait].pop(best, None)
            if not NEAR_ENOUGH <= points.get(best, 0) < least:
                del waiting[row_key]
    return paired


def mended(match: Match, held: Outline, row: Match) -> Match:
    """The match with what the row says differently. Its hands, rules and title stay."""
    outline = outline_of(row)
    differing = differences(held, outline)
    if Aspect.DATE in differing and row.started_at:
        began, ended = match.started_at, match.finished_at
        finished_at = row.started_at + (ended - began) if began and ended else None
        match = replace(match, started_at=row.started_at, finished_at=finished_at)
    if not _is_same_shape(held, outline):
        return replace(row, key=match.key, title=match.title, started_at=match.started_at)
    written = {folded(name): name for name in row.players}
    new_names = {kept: written[name] for name, kept in swapped_names(held, outline).items()}
    if written.keys().isdisjoint(folded(each.player) for each in match.substitutes):
        match = match.renamed(lambda name: new_names.get(folded(name), name))
    if {Aspect.TOTALS, Aspect.WINNER}.isdisjoint(differing):
        return match
    sides = [theirs for _, theirs in counterparts(held, outline)]
    totals = tuple(each.total for each in sides if each.total is not None)
    winner = next((place for place, each in enumerate(sides) if each.has_won), None)
    result = Result(totals or (match.result.totals if match.result else ()), winner, is_draw=winner is None)
    return replace(reopened(match), result=result, finished_at=match.finished_at, forfeited=())


def _traits(outline: Outline) -> Iterator[Hashable]:
    """A near match shares one at least."""
    yield outline.players
    if outline.totals:
        yield outline.totals
    yield from ((outline.players, total) for total in outline.totals)
    if outline.day:
        yield from ((outline.day, name) for name in outline.players)


def _likeness(candidate: Candidate, row: Outline) -> int:
    held = candidate.outline
    if not (candidate.is_result or _is_same_shape(held, row)):
        return 0
    day = 1 if None in (held.day, row.day) else 2 * (held.day == row.day)
    names = 2 if held.line_ups == row.line_ups else _is_one_apart(held.players, row.players)
    if held.has_totals and row.has_totals:
        totals = (
            2 if held.totals == row.totals else _is_one_apart(frozenset(held.totals), frozenset(row.totals))
        )
    else:
        totals = bool((day or candidate.is_missed) and not held.winners.isdisjoint(row.winners))
    return day + names + totals + candidate.is_missed


def _is_one_apart(one: frozenset[object], other: frozenset[object]) -> bool:
    return len(one - other) <= 1 and len(other - one) <= 1 and not one.isdisjoint(other)


def _is_same_shape(held: Outline, row: Outline) -> bool:
    return (held.game, len(held.sides), len(held.players)) == (row.game, len(row.sides), len(row.players))
