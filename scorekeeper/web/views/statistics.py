from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scorekeeper.formats.decoding import FormatError
from scorekeeper.rules.games import GAMES
from scorekeeper.tables.reads.game_histories import histories_of, last_game_finished
from scorekeeper.tables.reads.period_statistics import Statistics, hidden_at
from scorekeeper.tables.reads.tallies import Tally
from scorekeeper.web.access import open_match, open_table
from scorekeeper.web.figures import pages
from scorekeeper.web.figures.viewing import Viewing
from scorekeeper.web.forms.history import StandingsFilter


@require_safe
def of_table(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    viewing = Viewing(table, request.GET)
    context = {"table": table, "access": access, "viewing": viewing}
    return render(request, "table/statistics.html", context | pages.of_table(viewing, request.GET))


@require_safe
def of_player(request: HttpRequest, link: str, player_id: int) -> HttpResponse:
    table, access = open_table(request, link)
    viewing = Viewing(table, request.GET, player_id)
    context = {"table": table, "access": access, "viewing": viewing, "player": viewing.player}
    return render(
        request, "table/player.html", context | pages.of_player(viewing, str(viewing.player), request.GET)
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
