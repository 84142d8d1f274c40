"""An evening's recap: as plain values, for static/js/statistics/recap/ to draw, and from those as text."""

from collections.abc import Iterator
from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.formats.names import isolated
from scorekeeper.play.filters import percent_of, some_names, written
from scorekeeper.rules.places import Fate
from scorekeeper.statistics.reads.evenings import Evening, GameOfEvening
from scorekeeper.statistics.reads.finished_matches import FinishedMatch
from scorekeeper.statistics.reads.standings import Standing
from scorekeeper.tables.models import UNDATED, Table
from scorekeeper.words import Words, counted, figure, joined, listed, signed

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
    headings: dict[str, str]


def recap_of(table: Table, evening: Evening, games: list[GameOfEvening]) -> Recap:
    began = evening.began
    return {
        "title": isolated(table.name),
        "date": _("No date") if began == UNDATED else written(began.astimezone(table.zone), "full date"),
        "parts": list(map(_part, games)),
        "headings": {
            "played": pgettext("a narrow column", "Played"),
            "won": pgettext("a narrow column", "Won"),
            "share": pgettext("a narrow column", "Share"),
            "difference": _("Points"),
            "rating": _("Rating"),
        },
    }


def _part(game: GameOfEvening) -> RecapPart:
    earlier = len(game.matches) - MOST_RESULTS
    after = counted("After %(count)s earlier match", "After %(count)s earlier matches", earlier)
    rows = game.statistics.standings.rows[:MOST_ROWS]
    return {
        "game": str(game.statistics.history.name),
        "results": [_result(match) for match in game.matches[-MOST_RESULTS:]],
        "moreResults": str(after) if earlier > 0 else "",
        "heading": isolated(str(game.statistics.period.name)),
        "rows": [_row(each, game) for each in rows],
        "note": str(joined(_notes(game), " ")),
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


def _notes(game: GameOfEvening) -> Iterator[Words]:
    statistics = game.statistics
    standings = statistics.standings
    if game.is_last and (champions := statistics.champions):
        yield counted(
            "Champion: %(names)s.", "Champions: %(names)s.", len(champions), names=some_names(champions)
        )
    if standings.rows and (statistics.history.is_rated or statistics.period.ranked_by != "rating"):
        yield statistics.ranking
    if (more := len(standings.rows) - MOST_ROWS) > 0:
        yield counted("%(count)s more player not shown.", "%(count)s more players not shown.", more)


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
        winners = len(sides[0]["players"])
        return str(
            counted(
                "%(winners)s beat %(losers)s",
                "%(winners)s beat %(losers)s",
                winners,
                winners=first,
                losers=rest,
            )
        )
    sentence = _("A draw: %(first)s, ahead of %(rest)s") if rest else _("A draw: %(first)s")
    return sentence % {"first": first, "rest": rest}


def _side_words(side: RecapSide) -> str:
    return " & ".join(side["players"]) + (f" ({side['total']})" if side["total"] else "")


def _row_line(row: RecapRow) -> str:
    place = f"{row['place']}." if row["place"] else "–"
    change = f" ({row['change']})" if row["change"] else ""
    if row["rating"]:
        sentence = _("%(name)s: won %(won)s of %(played)s, rating %(rating)s")
    else:
        sentence = _("%(name)s: won %(won)s of %(played)s")
    return f"{place} {sentence % row}{change}"
