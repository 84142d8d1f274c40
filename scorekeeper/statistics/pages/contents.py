"""What the table's and a player's statistics pages show."""

from typing import NamedTuple, TypeVar

from django.core.paginator import Paginator
from django.http import QueryDict

from scorekeeper.rules.places import Fate
from scorekeeper.statistics.pages import rating_chart
from scorekeeper.statistics.pages.selection import Selection
from scorekeeper.statistics.reads.period_statistics import Statistics
from scorekeeper.statistics.reads.standings import FIGURES
from scorekeeper.statistics.reads.tallies import Rivalry
from scorekeeper.words import Words, phrase, phrase_in

MOST_PAIRS = 10
MOST_IN_GRID = 12
PLAYERS_ON_A_PAGE = 50
HEADINGS: dict[str, tuple[Words, Words]] = {
    "played": (phrase_in("matches", "Played"), phrase_in("matches played", "P")),
    "won": (phrase_in("matches", "Won"), phrase_in("matches won", "W")),
    "drawn": (phrase_in("matches", "Drawn"), phrase_in("matches drawn", "D")),
    "lost": (phrase_in("matches", "Lost"), phrase_in("matches lost", "L")),
    "share": (phrase_in("of wins", "Share"), "%"),
    "difference": (phrase("Points difference"), "+/−"),
    "rating": (phrase("Rating"), phrase("Rating")),
}
FATES = {
    Fate.WON: (phrase_in("a match", "won"), phrase_in("a match won", "W")),
    Fate.DRAWN: (phrase_in("a match", "drawn"), phrase_in("a match drawn", "D")),
    Fate.LOST: (phrase_in("a match", "lost"), phrase_in("a match lost", "L")),
}

Item = TypeVar("Item")


class Column(NamedTuple):
    figure: str
    name: Words
    brief: Words
    sort: str  # What a tap on it asks for.
    order: str  # As `aria-sort` has it, on the one that the table is sorted by.


class Result(NamedTuple):
    fate: Fate
    word: Words
    letter: Words


def of_table(selection: Selection, query: QueryDict) -> dict[str, object]:
    statistics, sort = selection.statistics, query.get("sort", "")
    figure, is_rising = sort.removeprefix("-"), sort.startswith("-")
    if figure not in FIGURES:
        figure, is_rising = selection.period.ranked_by, False
    rows = statistics.standings.sorted_by(figure, is_rising=is_rising)
    # Substitutes who have only hands to their name come last, and have no row in the standings.
    everyone = [*(row.tally for row in rows), *statistics.players[len(rows) :]]
    page = Paginator(everyone, PLAYERS_ON_A_PAGE).get_page(query.get("page"))
    # Few tables ever draw, and a phone needs the room.
    shows_draws = figure == "drawn" or any(row.tally.draws for row in rows)
    is_shown = {"drawn": shows_draws, "rating": statistics.history.is_rated}
    columns = _columns(figure, is_rising)
    return {
        "statistics": statistics,
        "page": page,
        "columns": [column for key, column in columns.items() if is_shown.get(key, True)],
        "shows_draws": shows_draws,
        "rows": [(row.place, row.tally, selection.url_of(row.tally.name)) for row in _on(page.number, rows)],
        "chart": rating_chart.of_table(statistics),
        "details": [_details(selection, each.name) for each in page],
        "pairs": statistics.partnerships[:MOST_PAIRS],
        "grid": _grid(statistics),
    }


def of_player(selection: Selection, name: str, query: QueryDict) -> dict[str, object]:
    statistics = selection.statistics
    if (tally := statistics.tallies.players.get(name)) is None:
        return {}
    partners, rivals = statistics.partners_of(name), statistics.rivals_of(name)
    page = Paginator(range(max(len(partners), len(rivals))), PLAYERS_ON_A_PAGE).get_page(query.get("page"))
    return {
        **_details(selection, name),
        "statistics": statistics,
        "place": next((row.place for row in statistics.standings.rows if row.tally is tally), None),
        "change": tally.rating.shown - tally.first_rating.shown,
        "chart": rating_chart.of_player(statistics, tally),
        "partners": [(other, pair, selection.url_of(other)) for other, pair in _on(page.number, partners)],
        "rivals": [(each, selection.url_of(each.players[1])) for each in _on(page.number, rivals)],
        "page": page,
    }


def _on(page: int, items: list[Item]) -> list[Item]:
    return items[(page - 1) * PLAYERS_ON_A_PAGE : page * PLAYERS_ON_A_PAGE]


def _columns(figure: str, is_rising: bool) -> dict[str, Column]:
    """A second tap turns the order round."""
    columns = {key: Column(key, *names, key, "") for key, names in HEADINGS.items()}
    again, order = (figure, "ascending") if is_rising else (f"-{figure}", "descending")
    return columns | {figure: Column(figure, *HEADINGS[figure], again, order)}


def _details(selection: Selection, name: str) -> dict[str, object]:
    statistics = selection.statistics
    return {
        "tally": (tally := statistics.tallies.players[name]),
        "url": selection.url_of(name),
        "form": [Result(fate, *FATES[fate]) for fate in statistics.form_of(tally)],
        "partner": statistics.best_partner(name),
        "nemesis": statistics.nemesis(name),
    }


def _grid(statistics: Statistics) -> list[tuple[str, list[tuple[Rivalry | None, str]]]]:
    """Those who have played most, as they stand, each against each."""
    tallies = [row.tally for row in statistics.standings.rows]
    regulars = {each.name for each in sorted(tallies, key=lambda each: -each.matches)[:MOST_IN_GRID]}
    names = [each.name for each in tallies if each.name in regulars]
    grid = {name: [statistics.rivalry(name, other) for other in names] for name in names}
    if not any(map(any, grid.values())):
        return []
    return [(name, [(each, _lead(each)) for each in row]) for name, row in grid.items()]


def _lead(rivalry: Rivalry | None) -> str:
    """The class that shades a cell."""
    if rivalry is None or rivalry.wins[0] == rivalry.wins[1]:
        return "level"
    own, other = rivalry.wins
    is_clear = abs(own - other) >= max(3, rivalry.decided / 4)
    return f"{'ahead' if own > other else 'behind'}{' far' * is_clear}"
