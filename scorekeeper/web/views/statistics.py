from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import file_name
from scorekeeper.rules.games import GAMES
from scorekeeper.tables.reads.evenings import Evening, latest_finished
from scorekeeper.tables.reads.game_histories import histories_of, last_game_finished
from scorekeeper.tables.reads.period_statistics import Statistics, hidden_at
from scorekeeper.tables.reads.periods import ALL_TIME, periods_of, season_at
from scorekeeper.tables.reads.tallies import Tally
from scorekeeper.web.access import open_match, open_table
from scorekeeper.web.figures import page_contents
from scorekeeper.web.figures.recap import as_text, recap_of
from scorekeeper.web.figures.selection import Selection, period_asked, period_form
from scorekeeper.web.forms.history import StandingsFilter
from scorekeeper.web.middleware import CONTENT_SECURITY_POLICY


@require_safe
def of_table(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    selection = Selection(table, request.GET)
    context = {"table": table, "access": access, "selection": selection}
    return render(request, "table/statistics.html", context | page_contents.of_table(selection, request.GET))


@require_safe
def of_player(request: HttpRequest, link: str, player_id: int) -> HttpResponse:
    table, access = open_table(request, link)
    selection = Selection(table, request.GET, player_id)
    context = {"table": table, "access": access, "selection": selection, "player": selection.player}
    return render(
        request,
        "table/player.html",
        context | page_contents.of_player(selection, str(selection.player), request.GET),
    )


@require_safe
def of_match(request: HttpRequest, link: str) -> HttpResponse:
    """How it moved its own players. Its link opens nothing more of the table."""
    stored, access = open_match(request, link)
    moves = histories_of(stored.table)[stored.game].moves_in(stored.pk)
    context = {
        "match": stored,
        "access": access,
        "game": GAMES[stored.game].name,
        "moves": sorted(moves.items(), key=lambda each: -each[1].change),
        "has_moved": any(move.after != move.before for move in moves.values()),
        "stand_ins": [name for name in stored.people if name not in moves],
    }
    return render(request, "table/rating_moves.html", context)


@require_safe
def recap(request: HttpRequest, link: str) -> HttpResponse:
    """An evening's results and the table, to post in the group's chat."""
    table, _ = open_table(request, link)
    histories, periods = histories_of(table), periods_of(table)
    around = latest_finished(histories, request.GET.get("match", "")) or latest_finished(histories)
    if around is None:
        return render(request, "table/recap.html", {"table": table})
    evening = Evening(histories, around, table.zone)
    period = (
        period_asked(periods, request.GET) or season_at(periods.values(), evening.began) or periods[ALL_TIME]
    )
    shown = recap_of(table, evening, evening.games(period, hidden_at(table)))
    context = {
        "table": table,
        "around": around,
        "evening": evening,
        "recap": shown,
        "text": as_text(shown),
        "file_name": file_name(table.name, shown["date"], suffix="png"),
        "period_form": period_form(periods, period),
    }
    response = render(request, "table/recap.html", context)
    # Holding an <img> is how a phone shares it on plain http, and a canvas offers no such menu.
    response["Content-Security-Policy"] = f"{CONTENT_SECURITY_POLICY}; img-src 'self' data:"
    return response


@require_safe
def standings(request: HttpRequest, link: str) -> HttpResponse:
    table, _ = open_table(request, link)
    try:
        game, period = StandingsFilter(table, request.GET).chosen()
    except FormatError as error:
        return JsonResponse({"error": str(error)}, status=400)
    histories = histories_of(table)
    game = game or last_game_finished(histories) or next(iter(GAMES))
    rows = Statistics(histories[game], period, hidden_at(table)).standings.rows
    return JsonResponse({"players": [_as_json(row.tally) for row in rows]})


def _as_json(tally: Tally) -> dict[str, object]:
    counts = {"played": tally.matches, "won": tally.wins, "drawn": tally.draws}
    return {"name": tally.name, **counts, "rating": tally.rating.shown}
