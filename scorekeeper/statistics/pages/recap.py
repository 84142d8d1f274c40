"""An evening's recap: as plain values, for static/js/statistics/recap/ to draw, and from those as text."""

from collections.abc import Iterator
from typing import TypedDict

from django.utils.dateformat import format as format_date

from scorekeeper.formats.names import isolated
from scorekeeper.play.filters import percent_of, some_names
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.places import Fate
from scorekeeper.rules.words import count, figure, listed, signed
from scorekeeper.statistics.reads.evenings import Evening, GameOfEvening
from scorekeeper.statistics.reads.finished_matches import FinishedMatch
from scorekeeper.statistics.reads.standings import Standing
from scorekeeper.tables.models import UNDATED, Table

MOST_RESULTS = 12
MOST_ROWS = 16


class RecapSide(TypedDict):
    players: list[str]
    total: str
    fate: str


class RecapRow(TypedDict):
    place: str
    name: str
    played: int
    won: int
    share: str
    difference: str
    rating: str
    change: str


class RecapPart(TypedDict):
    game: str
    results: list[list[RecapSide]]
    moreResults: str
    heading: str
    rows: list[RecapRow]
    note: str


class Recap(TypedDict):
    title: str
    date: str
    parts: list[RecapPart]


def recap_of(table: Table, evening: Evening, games: list[GameOfEvening]) -> Recap:
    began = evening.began
    return {
        "title": isolated(table.name),
        "date": "No date" if began == UNDATED else format_date(began.astimezone(table.zone), "l j F Y"),
        "parts": [_part([m for m in evening.matches if m.game == each.key], each) for each in games],
    }


def _part(matches: list[FinishedMatch], game: GameOfEvening) -> RecapPart:
    earlier = len(matches) - MOST_RESULTS
    rows = game.statistics.standings.rows[:MOST_ROWS]
    return {
        "game": GAMES[game.key].name,
        "results": [_result(match) for match in matches[-MOST_RESULTS:]],
        "moreResults": f"After {count(earlier, 'earlier match', 'earlier matches')}" if earlier > 0 else "",
        "heading": isolated(game.statistics.period.name),
        "rows": [_row(each, game) for each in rows],
        "note": " ".join(_notes(game)),
    }


def _result(match: FinishedMatch) -> list[RecapSide]:
    """The winner comes first."""
    return [
        {
            "players": [isolated(name) for name in side.players],
            "total": "" if side.total is None else figure(side.total),
            "fate": side.fate,
        }
        for side in sorted(match.sides, key=lambda side: side.place)
    ]


def _row(standing: Standing, game: GameOfEvening) -> RecapRow:
    tally, is_rated = standing.tally, game.statistics.history.is_rated
    change = is_rated and game.changes.get(tally.name, 0)
    return {
        "place": str(standing.place or ""),
        "name": isolated(tally.name),
        "played": tally.matches,
        "won": tally.wins,
        "share": percent_of(tally.wins, tally.decided),
        "difference": "–" if tally.difference is None else signed(tally.difference),
        "rating": figure(tally.rating.shown) if is_rated else "",
        "change": signed(change) if change else "",
    }


def _notes(game: GameOfEvening) -> Iterator[str]:
    statistics = game.statistics
    standings = statistics.standings
    if game.is_last and (champions := statistics.champions):
        yield f"{'Champions' if len(champions) > 1 else 'Champion'}: {some_names(champions)}."
    if standings.rows and (statistics.history.is_rated or statistics.period.ranked_by != "rating"):
        needed = f", once a player has {standings.fewest_matches} matches" if standings.has_unranked else ""
        yield f"Ranked by {statistics.period.ranking}{needed}."
    if (more := len(standings.rows) - MOST_ROWS) > 0:
        yield f"{count(more, 'more player')} not shown."


def as_text(recap: Recap) -> str:
    paragraphs = [[recap["title"], recap["date"]]]
    for part in recap["parts"]:
        paragraphs.append([part["game"], part["moreResults"], *map(_result_line, part["results"])])
        if part["rows"]:
            paragraphs.append(
                [f"{part['game']} · {part['heading']}", *map(_row_line, part["rows"]), part["note"]]
            )
    return "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs)


def _result_line(sides: list[RecapSide]) -> str:
    first = listed([_side_words(side) for side in sides if side["fate"] != Fate.LOST])
    rest = listed([_side_words(side) for side in sides if side["fate"] == Fate.LOST])
    if sides[0]["fate"] == Fate.WON:
        return f"{first} beat {rest}"
    return f"A draw: {first}" + (rest and f", ahead of {rest}")


def _side_words(side: RecapSide) -> str:
    return " & ".join(side["players"]) + (f" ({side['total']})" if side["total"] else "")


def _row_line(row: RecapRow) -> str:
    place = f"{row['place']}." if row["place"] else "–"
    change = f" ({row['change']})" if row["change"] else ""
    rating = f", rating {row['rating']}{change}" if row["rating"] else ""
    return f"{place} {row['name']}: won {row['won']} of {row['played']}{rating}"
