"""Plain text, for a group chat or a terminal. Nothing here relies on columns lining up."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from math import inf

from scorekeeper.rules.games import headline
from scorekeeper.rules.match import ABANDONED, Match, Substitute
from scorekeeper.rules.places import Places, firsts
from scorekeeper.rules.replay import Row, Sheet
from scorekeeper.rules.words import count, figure, listed, signed


def verdict(sheet: Sheet) -> str:
    """As in "Ann & Cat win by 42"."""
    outcome, totals = sheet.outcome, sheet.standing.totals
    if sheet.match.is_walkover:
        return walkover(sheet.match)
    if outcome.winner is None:
        if outcome.is_over:
            is_abandoned = outcome.status == ABANDONED
            return "Abandoned" if is_abandoned else draw_between(sheet.match.names_of_sides, outcome.places)
        played = sheet.current.number - 1
        return f"In play after {count(played, 'hand')}" if played else "On the first hand"
    others = [totals[side] for side in sheet.present if side != outcome.winner]
    margin = totals[outcome.winner] - max(others) if others else 0
    wins = f"{sheet.match.names_of_sides[outcome.winner]} {sheet.match.rules.verb('win', 'wins')}"
    is_by_word = sheet.match.result and not sheet.match.result.totals
    return f"{wins} by {margin}" if margin > 0 and not is_by_word else wins


def walkover(match: Match) -> str:
    stayed = tuple(seat for seat in range(len(match.players)) if seat not in match.forfeited)
    if not stayed:
        return "All lose by forfeit"
    return f"{match.named(stayed)} {'win' if len(stayed) > 1 else 'wins'} by forfeit"


def draw_between(names: Sequence[str], places: Places) -> str:
    """It names those who drew if anyone lost."""
    if all(place in (1, None) for place in places):
        return "A draw"
    return f"A draw between {listed([names[side] for side in firsts(places)])}"


def score_line(sheet: Sheet) -> str:
    return standings(sheet.match.names_of_sides, known_totals(sheet), sheet.absent, sheet.outcome.places)


def known_totals(sheet: Sheet) -> tuple[int, ...]:
    return sheet.standing.totals if sheet.has_totals else ()


def standings(
    names: Iterable[str], totals: Sequence[int], absent: Sequence[int] = (), places: Places = ()
) -> str:
    """As in "Ann & Cat 288, Bob & Dan 331". Three sides or more go by place, or until then by total."""
    if not totals:
        return " v ".join(names)
    sides = list(enumerate(names))
    if len(sides) > 2:
        sides.sort(
            key=lambda each: (places[each[0]] or inf if places else each[0] in absent, -totals[each[0]])
        )
    return ", ".join(f"{name} {figure(totals[side])}" for side, name in sides)


def substitution(match: Match, substitute: Substitute) -> str:
    leaver = match.players_in(substitute.from_hand - 1)[substitute.seat]
    return f"{substitute.player} takes {leaver}'s seat from hand {substitute.from_hand}"


def result_text(sheet: Sheet, zone: tzinfo | None = None) -> str:
    match = sheet.match
    started = match.started_at and match.started_at.astimezone(zone or match.started_at.tzinfo)
    heading = [match.title, headline(match.rules), f"{started.day} {started:%b %Y}" if started else ""]
    result = f"{verdict(sheet)}. {sheet.outcome.reason}".strip()
    score = standings(match.line_ups, known_totals(sheet), sheet.absent, sheet.outcome.places)
    return "\n".join([" · ".join(filter(None, heading)), result, score])


def sheet_text(sheet: Sheet, zone: tzinfo | None = None) -> str:
    lines = [line for row in sheet.shown_rows for line in _hand_lines(sheet, row)]
    if any(sheet.opening.totals):
        lines.insert(0, f"From paper: {standings(sheet.match.names_of_sides, sheet.opening.totals)}")
    return "\n\n".join(filter(None, [result_text(sheet, zone), "\n".join(lines)])) + "\n"


def _hand_lines(sheet: Sheet, row: Row) -> Iterator[str]:
    for each in sheet.match.substitutes:
        if each.from_hand == row.deal.number:
            yield substitution(sheet.match, each)
    if row.scores:
        yield f"Hand {row.deal.number}"
    else:
        yield f"Hand {row.deal.number}: {'after the end, not counted' if row.is_complete else 'not finished'}"
    for side, score in enumerate(row.scores):
        adjustments = _adjustments(row, side)
        story = ", ".join(filter(None, [score.summary, *(mark.words for mark in score.marks), *adjustments]))
        name, points = row.deal.side_names[side], row.after.totals[side]
        yield f"  {name}: {story}, {signed(score.points)} → {figure(points)}"
    for side, name in enumerate(() if row.scores else row.deal.side_names):
        if story := ", ".join(_adjustments(row, side)):
            yield f"  {name}: {story}, not in the total"
    yield from (f"  ⚠ {warning}" for warning in row.warnings)


def _adjustments(row: Row, side: int) -> list[str]:
    own = (each for each in row.deal.hand.adjustments if each.side == side)
    return [f"{each.note or 'adjustment'} ({signed(each.points)})" for each in own]
