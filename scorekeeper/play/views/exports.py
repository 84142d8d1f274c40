"""A match, or a table's history, as a file."""

from collections.abc import Iterable
from functools import partial
from typing import IO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.formats import spreadsheets, text, writer
from scorekeeper.formats.group import Group
from scorekeeper.formats.names import file_name
from scorekeeper.play.boards.board import board_of
from scorekeeper.play.forms.history import HistoryFilter
from scorekeeper.play.opening import open_match, open_table
from scorekeeper.rules import games
from scorekeeper.rules.named_games import key_of
from scorekeeper.rules.replay import Sheet, replay
from scorekeeper.server import jobs, languages
from scorekeeper.server.downloads import download
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads import history


@require_safe
def match_page(request: HttpRequest, link: str) -> HttpResponse:
    stored = open_match(request, link)[0]
    result = text.result_text(stored.shown_sheet(), stored.table.zone)
    return render(request, "play/match/export.html", {"match": stored, "result": result})


@require_safe
def printable(request: HttpRequest, link: str) -> HttpResponse:
    stored = open_match(request, link)[0]
    departures = [line for line in games.summary(stored.match().rules) if line.departs]
    return render(
        request,
        "play/match/print.html",
        {"match": stored, "board": board_of(stored), "departures": departures},
    )


@require_safe
def match_file(request: HttpRequest, link: str, suffix: str) -> FileResponse:
    stored = open_match(request, link)[0]
    sheet = replay(stored.titled_match()) if suffix == "txt" else stored.sheet()
    date = f"{stored.played_at.astimezone(stored.table.zone):%Y-%m-%d}" if stored.is_dated else ""
    about = sheet.match.title or " ".join(sheet.match.players)
    return _download(
        [sheet], stored.table, file_name(date, key_of(sheet.match.rules), about, suffix=suffix), suffix
    )


@jobs.long_job("GET")
@require_safe
def table_file(request: HttpRequest, link: str, suffix: str) -> FileResponse:
    table = open_table(request, link)[0]
    game, player_id, period = HistoryFilter(table, request.GET).chosen()
    player = table.players.get(pk=player_id).name if player_id else ""
    name = file_name(
        table.name, game, player, _("history") if period.is_all_time else str(period.name), suffix=suffix
    )
    matches = history.matches_of(table, game, player_id, period)
    group = history.group_of(table) if suffix == "json" else None
    return _download(history.sheets(matches), table, name, suffix, group)


def _download(
    sheets: Iterable[Sheet], table: Table, name: str, suffix: str, group: Group | None = None
) -> FileResponse:
    return download(partial(_write, sheets, table, group, suffix), name)


def _write(sheets: Iterable[Sheet], table: Table, group: Group | None, suffix: str, file: IO[bytes]) -> None:
    if suffix == "txt":
        for sheet in sheets:
            with languages.saying(sheet.match.rules.trick_word):
                file.write(f"{text.sheet_text(sheet, table.zone)}\n".encode())
        return
    with languages.in_english():
        if suffix == "csv":
            spreadsheets.write_csv(sheets, table.zone, file)
        elif suffix == "xlsx":
            spreadsheets.write_workbook(sheets, table.zone, file)
        else:
            for piece in writer.file_text(sheets, table.name, table.time_zone, group=group):
                file.write(piece.encode())
