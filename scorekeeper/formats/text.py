"""Plain text, for a group chat or a terminal. Nothing here relies on columns lining up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import tzinfo
from functools import reduce
from math import inf
from typing import Any

from scorekeeper.rules.ending import DRAWN, PLAYING, WON
from scorekeeper.rules.games import headline
from scorekeeper.rules.match import ABANDONED, Match, Substitute
from scorekeeper.rules.places import Places, firsts
from scorekeeper.rules.replay import Row, Sheet
from scorekeeper.words import Phrase, Words, counted, dated, figure, joined, listed, phrase, signed

WALKOVER = "walkover"


def verdict(sheet: Sheet) -> str:
    """As in "Ann & Cat win by 42"."""
    return verdict_of(verdict_facts(sheet), sheet.match.names_of_sides, sheet.match.people)


def verdict_facts(sheet: Sheet) -> dict[str, Any]:
    """In no language and with no names, and fit to be stored as JSON."""
    match, outcome, totals = sheet.match, sheet.outcome, sheet.standing.totals
    if match.is_walkover:
        return _walkover_facts(match)
    if not outcome.is_over:
        return {"kind": PLAYING, "hands": sheet.current.number - 1}
    if outcome.status == ABANDONED:
        return {"kind": ABANDONED}
    if outcome.winner is None:
        return {"kind": DRAWN, "places": list(outcome.places)}
    others = [totals[side] for side in sheet.present if side != outcome.winner]
    is_by_word = match.result and not match.result.totals
    margin = max(0, totals[outcome.winner] - max(others)) if others and not is_by_word else 0
    return {"kind": WON, "side": outcome.winner, "is_pair": match.rules.has_partners, "margin": margin}


def _walkover_facts(match: Match) -> dict[str, Any]:
    stayed = tuple(seat for seat in range(len(match.players)) if seat not in match.forfeited)
    return {
        "kind": WALKOVER,
        "side": match.rules.side_of(stayed[0]) if stayed in match.rules.sides else None,
        "people": [match.people.index(match.people_at(seat)[-1]) for seat in stayed],
    }


def verdict_of(facts: Mapping[str, Any], names_of_sides: Sequence[str], players: Sequence[str]) -> str:
    """`players` are as `Match.people` has them: by seat, and then any substitutes."""
    kind = facts["kind"]
    if kind == WON:
        return str(_win(names_of_sides[facts["side"]], facts["margin"], is_pair=facts["is_pair"]))
    if kind == WALKOVER:
        stayed = [players[person] for person in facts["people"]]
        name = listed(stayed) if facts["side"] is None else names_of_sides[facts["side"]]
        return str(_win_by_forfeit(name, len(stayed)))
    if kind == DRAWN:
        return str(_draw(names_of_sides, facts["places"]))
    if kind == ABANDONED:
        return str(phrase("Abandoned"))
    if not facts["hands"]:
        return str(phrase("On the first hand"))
    return str(counted("In play after %(count)s hand", "In play after %(count)s hands", facts["hands"]))


def _win(name: str, margin: int, *, is_pair: bool) -> Phrase:
    if not margin:
        return phrase("%(name)s win", name=name) if is_pair else phrase("%(name)s wins", name=name)
    if is_pair:
        return phrase("%(name)s win by %(margin)s", name=name, margin=margin)
    return phrase("%(name)s wins by %(margin)s", name=name, margin=margin)


def _win_by_forfeit(name: Words, people: int) -> Phrase:
    if not people:
        return phrase("All lose by forfeit")
    if people > 1:
        return phrase("%(name)s win by forfeit", name=name)
    return phrase("%(name)s wins by forfeit", name=name)


def _draw(names: Sequence[str], places: Places) -> Phrase:
    """It names those who drew if anyone lost."""
    if all(place in (1, None) for place in places):
        return phrase("A draw")
    return phrase("A draw between %(names)s", names=listed([names[side] for side in firsts(places)]))


def score_line(sheet: Sheet) -> str:
    return standings(sheet.match.names_of_sides, known_totals(sheet), sheet.absent, sheet.outcome.places)


def known_totals(sheet: Sheet) -> tuple[int, ...]:
    return sheet.standing.totals if sheet.has_totals else ()


def standings(
    names: Iterable[str], totals: Sequence[int], absent: Sequence[int] = (), places: Places = ()
) -> str:
    """As in "Ann & Cat 288, Bob & Dan 331". Three sides or more go by place, or until then by total."""
    if not totals:
        return reduce(_against, names)
    sides = list(enumerate(names))
    if len(sides) > 2:
        sides.sort(
            key=lambda each: (places[each[0]] or inf if places else each[0] in absent, -totals[each[0]])
        )
    return ", ".join(f"{name} {figure(totals[side])}" for side, name in sides)


def _against(one: str, other: str) -> str:
    return str(phrase("%(one)s v %(other)s", one=one, other=other))


def substitution(match: Match, substitute: Substitute) -> str:
    leaver = match.players_in(substitute.from_hand - 1)[substitute.seat]
    return str(
        phrase(
            "%(name)s takes %(leaver)s's seat from hand %(number)s",
            name=substitute.player,
            leaver=leaver,
            number=substitute.from_hand,
        )
    )


def result_text(sheet: Sheet, zone: tzinfo | None = None) -> str:
    match = sheet.match
    started = match.started_at and match.started_at.astimezone(zone or match.started_at.tzinfo)
    heading: list[Words] = [match.title, headline(match.rules), dated(started) if started else ""]
    result = f"{verdict(sheet)}. {sheet.outcome.reason}".strip()
    score = standings(match.line_ups, known_totals(sheet), sheet.absent, sheet.outcome.places)
    return "\n".join([str(joined(filter(None, heading), " · ")), result, score])


def sheet_text(sheet: Sheet, zone: tzinfo | None = None) -> str:
    lines = [str(line) for row in sheet.shown_rows for line in _hand_lines(sheet, row)]
    if any(sheet.opening.totals):
        totals = standings(sheet.match.names_of_sides, sheet.opening.totals)
        lines.insert(0, str(phrase("From paper: %(totals)s", totals=totals)))
    return "\n\n".join(filter(None, [result_text(sheet, zone), "\n".join(lines)])) + "\n"


def _hand_lines(sheet: Sheet, row: Row) -> Iterator[Words]:
    number = row.deal.number
    yield from (
        substitution(sheet.match, each) for each in sheet.match.substitutes if each.from_hand == number
    )
    if row.scores:
        yield phrase("Hand %(number)s", number=number)
    elif row.is_complete:
        yield phrase("Hand %(number)s: after the end, not counted", number=number)
    else:
        yield phrase("Hand %(number)s: not finished", number=number)
    for side, score in enumerate(row.scores):
        story = [score.summary, *(mark.words for mark in score.marks), *_adjustments(row, side)]
        name, points = row.deal.side_names[side], row.after.totals[side]
        yield f"  {name}: {joined(filter(None, story))}, {signed(score.points)} → {figure(points)}"
    for side, name in enumerate(() if row.scores else row.deal.side_names):
        if adjustments := _adjustments(row, side):
            waiting = phrase(
                "%(name)s: %(adjustments)s, not in the total", name=name, adjustments=joined(adjustments)
            )
            yield f"  {waiting}"
    yield from (f"  ⚠ {warning}" for warning in row.warnings)


def _adjustments(row: Row, side: int) -> list[str]:
    own = (each for each in row.deal.hand.adjustments if each.side == side)
    unnamed = phrase("adjustment")
    return [f"{each.reason or unnamed} ({signed(each.points)})" for each in own]
