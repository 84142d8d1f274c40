"""Knowing a sheet that does not have a row for each match."""

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.result_sheets import headings as says
from scorekeeper.formats.result_sheets.grid import USE_JSON, Grid
from scorekeeper.formats.result_sheets.header import candidates
from scorekeeper.formats.result_sheets.headings import Column, Kind, columns_under, kind_of
from scorekeeper.words import Phrase, Words, joined, phrase

NEEDED = phrase("Import needs one row for each match, with who played and the totals or the winner.")
_OWN_HEADINGS = ({"match", "game", "first_of_side"}, {"match", "game", "variant", "status"})
_BIDS, _TRICKS = frozenset({"bid", "bids"}), frozenset({"tricks", "books", "took", "taken", "made", "hand"})


def check_not_own_export(grid: Grid) -> None:
    if grid.lines and any(headings <= set(grid.lines[0].cells) for headings in _OWN_HEADINGS):
        raise FormatError(
            joined([phrase("This is Scorekeeper’s own export, with a row for each hand."), USE_JSON], " ")
        )


def check_not_hands(grid: Grid) -> None:
    """Bids and tricks beside a hand's number leave no doubt, whatever the columns are said to be."""
    for _, columns in candidates(grid):
        if any(map(_numbers_hands, columns)) and any(each.says(_BIDS) for each in columns):
            raise FormatError(_with_what_is_needed(phrase("This sheet has a row for each hand.")))


def check_not_header_alone(grid: Grid) -> None:
    columns = columns_under(grid.lines[0], (), grid.width)
    is_all_words = all(kind_of(cell) is Kind.TEXT for cell in grid.lines[0].filled)
    has_headings = any(each.says(says.DATE_WORDS | says.TOTAL_WORDS | says.LOSING_WORDS) for each in columns)
    if len(grid.lines) == 1 and is_all_words and has_headings:
        raise FormatError(phrase("It has a header, and no results under it."))


def other_shape(grid: Grid, *, has_plain_header: bool) -> Words:
    """What to say if the header suggests another kind of sheet."""
    for _, columns in candidates(grid):
        words = {word for each in columns for word in each.words}
        has_bids = "bid" in words or ("bids" in words and not has_plain_header)
        if any(map(_numbers_hands, columns)) or (has_bids and (words & _TRICKS or not has_plain_header)):
            return _with_what_is_needed(phrase("This sheet seems to have a row for each hand."))
        if _has_a_row_for_each_player(columns):
            return _with_what_is_needed(phrase("This sheet seems to have a row for each player."))
        if _has_rounds_of_one_match(columns):
            return _with_what_is_needed(
                phrase("This sheet seems to have a row for each hand, or round, of one match.")
            )
    return ""


def _with_what_is_needed(shape: Phrase) -> Phrase:
    return joined([shape, NEEDED], " ")


def _numbers_hands(column: Column) -> bool:
    return column.is_known and column.words[0] in ("hand", "deal")


def _has_a_row_for_each_player(columns: list[Column]) -> bool:
    names = [each for each in columns if each.kind is Kind.TEXT and each.is_of_a_side]
    is_one_name = len(names) == 1 and names[0].side is None
    return (
        is_one_name
        and names[0].says(says.PERSON_WORDS | says.TEAM_WORDS)
        and any(each.kind is Kind.NUMBER for each in columns)
    )


def _has_rounds_of_one_match(columns: list[Column]) -> bool:
    """Numbered rounds, with nothing but figures beside them."""
    is_all_figures = all(each.kind in (Kind.NUMBER, Kind.EMPTY) for each in columns)
    return is_all_figures and any(each.words[:1] in (("round",), ("cards",)) for each in columns)
