"""From headings to roles, for each of the ways in which a sheet can be laid out."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorekeeper.formats.names import unaccented
from scorekeeper.formats.result_sheets import headings as says
from scorekeeper.formats.result_sheets import roles
from scorekeeper.formats.result_sheets.cells import names_in
from scorekeeper.formats.result_sheets.grid import letter
from scorekeeper.formats.result_sheets.headings import Column, Kind
from scorekeeper.formats.values import shown
from scorekeeper.words import Words, either, phrase

_STATISTICS: dict[str, Callable[[list[int]], int]] = {
    **dict.fromkeys(("max", "maximum", "best", "top", "highest", "maximo", "mejor"), max),
    **dict.fromkeys(("min", "minimum", "worst", "lowest", "minimo", "peor"), min),
}
PARTNERS_UNCLEAR = phrase("The header does not say which players were partners.")
_ONE_OF_A_SIDE = says.PERSON_WORDS | {"opponent", "winner", "loser"}
Found = dict[int, str]  # Roles, by column.


class Guess(NamedTuple):
    roles: tuple[str, ...]
    doubt: Words = ""


def by_sides(columns: Sequence[Column]) -> Guess:
    """Columns of names, with totals or a winner."""
    names, totals = _names_and_totals(columns)
    verdicts = _verdicts(columns, names)
    beside = {each.index + 1 for each in verdicts}  # The second of the winners, under their merged heading.
    names = [each for each in names if each not in verdicts and (each.heading or each.index not in beside)]
    sides, doubt = _sides_of(names, totals, verdicts)
    found = {each.index: _role_of_name(each, side) for each, side in zip(names, sides, strict=True)}
    found |= _roles_of_totals(totals, sides, is_by_place=_are_in_blocks(names, totals))
    found |= {each.index: roles.WINNER for each in verdicts[:1]}
    scores = (each for each in columns if each.kind is Kind.SCORE and each.is_of_a_side and not totals)
    return Guess(with_plain_roles(columns, found | {each.index: roles.SCORE for each in scores}), doubt)


def by_players(columns: Sequence[Column]) -> Guess:
    """A column of totals under each player's name. None is left out, or taken for a player, on a hunch."""
    figures = [each for each in columns if each.holds_totals and not each.is_aside]
    worded = [
        each for each in columns if each.kind is Kind.TEXT and not (each in figures or each.names_games)
    ]
    verdicts = [each for each in worded if each.is_of_a_side and each.says(says.WINNING_WORDS)]
    # Names in the cells mean that the numbers are theirs, and not the headings'.
    if sum(each.is_of_a_side or not each.is_known for each in worded if each not in verdicts) > 1:
        figures = []
    players = [each for each in figures if each.may_be_a_name]
    players = [each for each in players if not _is_worked_out(each, players)]
    found = {each.index: roles.PLAYER for each in players} | {
        each.index: roles.WINNER for each in verdicts[:1]
    }
    odd = [each for each in figures if each not in players and each.kind is not Kind.EMPTY]
    unclear = [shown(each.heading) if each.heading else letter(each.index) for each in odd or _alike(players)]
    doubt = phrase(
        "It is not plain whether a player’s totals are in column %(columns)s.", columns=either(unclear)
    )
    return Guess(with_plain_roles(columns, found), doubt if unclear else "")


def with_plain_roles(columns: Sequence[Column], found: Found) -> tuple[str, ...]:
    """Adds the date, the game and the title, which do not depend on how the rest is laid out."""
    spare = [each for each in columns if each.index not in found]
    dated = [each for each in spare if each.kind is Kind.DATE or each.says(frozenset({"date", "datum"}))]
    dated.sort(key=lambda each: ("date" not in each.words, not each.says(says.DATE_WORDS)))
    games = [each for each in spare if each.names_games]
    titled = [
        each for each in spare if each.kind is Kind.TEXT and each.is_known and each.says(says.TITLE_WORDS)
    ]
    for role, fitting in ((roles.TITLE, titled), (roles.GAME, games), (roles.DATE, dated)):
        found = found | {each.index: role for each in fitting[:1]}
    return tuple(found.get(each.index, roles.NOTHING) for each in columns)


def _is_worked_out(column: Column, players: Sequence[Column]) -> bool:
    """Whether Max or Min is, in every row, just what the word says."""
    if not (work := _STATISTICS.get(unaccented(column.heading).rstrip("."))):
        return False
    others = [each.numbers for each in players if unaccented(each.heading).rstrip(".") not in _STATISTICS]
    rows = [
        (own, [each for each in row if each is not None])
        for own, *row in zip(column.numbers, *others, strict=True)
    ]
    told = [own == work(row) for own, row in rows if own is not None and len(row) > 1]
    return bool(told) and all(told)


def _alike(players: Sequence[Column]) -> list[Column]:
    """As "Blue goals" and "Green goals" are."""
    words = {
        each.index: {word for word in each.words if len(word) > 1}
        for each in players
        if len(names_in(each.heading)) == 1
    }
    uses = Counter(word for each in words.values() if len(each) > 1 for word in each)
    return [each for each in players if any(uses[word] > 1 for word in words.get(each.index, ()))]


def _names_and_totals(columns: Sequence[Column]) -> tuple[list[Column], list[Column]]:
    names: list[Column] = []
    totals: list[Column] = []
    for each in columns:
        if not each.heading:  # A merged heading covers the next column too.
            same = {Kind.TEXT: names, Kind.NUMBER: totals}.get(each.kind)
            if same and same[-1].index == each.index - 1 and same[-1].heading:
                same.append(each)
        elif each.is_of_a_side and each.kind is not Kind.SCORE:
            is_named = each.says(says.TEAM_WORDS | says.PERSON_WORDS) or each.side is None
            is_figure = each.kind is Kind.NUMBER and not (is_named or each.says(says.WINNING_WORDS))
            (totals if each.says(says.TOTAL_WORDS) or is_figure else names).append(each)
    # In "Team 1, Team 2, Team 1, Team 2", the numbers are the totals.
    numbers = [each for each in names if each.kind is Kind.NUMBER and each.side is not None]
    if not totals and len(numbers) > 1 and any(each.kind is Kind.TEXT for each in names):
        return [each for each in names if each not in numbers], numbers
    return names, [each for each in totals if each.side is not None or each.words != ("total", "points")]


def _verdicts(columns: Sequence[Column], names: Sequence[Column]) -> list[Column]:
    """A "Winner" beside the sides points to one of them. With nobody but the losers, it is a side itself."""
    pointing = [
        each
        for each in names
        if each.says(says.WINNING_WORDS | says.RESULT_WORDS) and not each.says(frozenset({"1st"}))
    ]
    others = [each for each in names if each.heading and each not in pointing]
    losing = [each for each in others if each.says(says.LOSING_WORDS)]
    if len(others) - len(losing) >= 2:
        return pointing + losing
    return [each for each in pointing if each.says(says.RESULT_WORDS)] if others else pointing


def _are_in_blocks(names: Sequence[Column], totals: Sequence[Column]) -> bool:
    """Each side's names and then its total, with no side named by its result."""
    in_order = sorted([*names, *totals], key=lambda each: each.index)
    pattern = "".join("t" if each in totals else "n" for each in in_order)
    is_by_result = any(each.says(says.WINNING_WORDS | says.LOSING_WORDS) for each in names)
    return bool(re.fullmatch(r"(n+t)\1+", pattern)) and not is_by_result


def _sides_of(
    names: Sequence[Column], totals: Sequence[Column], verdicts: Sequence[Column]
) -> tuple[list[int], Words]:
    if _are_in_blocks(names, totals):
        return [sum(total.index < each.index for total in totals) for each in names], ""
    sides: list[int] = []
    for place, each in enumerate(names):
        # "Pareja" is a pair, but after a player it is that player's partner.
        is_pareja = each.written == ("pareja",) and place > 0 and names[place - 1].says(_ONE_OF_A_SIDE)
        follows = not each.heading or is_pareja or (each.says(says.PARTNER_WORDS) and each.side is None)
        unmarked = sides[-1] + (not follows) if sides else 0
        sides.append(unmarked if each.side is None else each.side)
    is_a_winner_alone = any(
        set(each.cells) <= {cell for name in names for cell in name.cells} for each in verdicts
    )
    if sides == [0, 1, 2, 3] and (
        len(totals) == 2 or not (totals or is_a_winner_alone or names[0].says(says.WINNING_WORDS))
    ):
        return [0, 0, 1, 1], PARTNERS_UNCLEAR
    # "Player 1, Player 2", twice, numbers each side's players as likely as the sides.
    if sides == [0, 1, 0, 1] and names[0].words == names[2].words and names[0].says(says.PERSON_WORDS):
        return [0, 0, 1, 1], PARTNERS_UNCLEAR
    return sides, ""


def _role_of_name(column: Column, side: int) -> str:
    if column.says(says.WINNING_WORDS | says.LOSING_WORDS) and side < 2:
        return (roles.WINNERS, roles.LOSERS)[side]
    return roles.SIDES[side] if side < len(roles.SIDES) else roles.NOTHING


def _roles_of_totals(totals: Sequence[Column], sides: Sequence[int], *, is_by_place: bool) -> Found:
    """Totals that name no side come in the order of the sides."""
    marked = {each.index: each.side for each in totals if each.side is not None}
    if is_by_place or len(marked) < 2:
        in_order = list(dict.fromkeys(sides))
        marked = (
            dict(zip((each.index for each in totals), in_order, strict=False))
            if len(totals) == len(in_order)
            else {each.index: 0 for each in totals}
        )
    return {index: roles.TOTALS[side] for index, side in marked.items() if side < len(roles.TOTALS)}
