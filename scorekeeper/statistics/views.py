"""The pages of figures, the recap, and a table's seasons."""

from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import file_name, isolated
from scorekeeper.play import signals
from scorekeeper.play.devices import writer_of
from scorekeeper.play.opening import open_match, open_table
from scorekeeper.play.views.common import get_or_post, posted, render_form
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.named_games import own_game
from scorekeeper.server.middleware import CONTENT_SECURITY_POLICY
from scorekeeper.statistics import writes
from scorekeeper.statistics.forms import SeasonForm, StandingsFilter
from scorekeeper.statistics.models import Season
from scorekeeper.statistics.pages import contents
from scorekeeper.statistics.pages.recap import as_text, recap_of
from scorekeeper.statistics.pages.selection import Selection, period_asked, period_form
from scorekeeper.statistics.reads.evenings import Evening, latest_finished
from scorekeeper.statistics.reads.game_histories import GameHistories, histories_of
from scorekeeper.statistics.reads.period_statistics import Statistics, hidden_at
from scorekeeper.statistics.reads.tallies import Tally
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads.periods import ALL_TIME, Period, periods_of, season_at
from scorekeeper.tables.refusals import Missing, NoRight, Refusal
from scorekeeper.words import phrase


@require_safe
def of_table(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    selection = Selection(table, request.GET)
    context = {"table": table, "access": access, "selection": selection}
    return render(request, "statistics/table.html", context | contents.of_table(selection, request.GET))


@require_safe
def of_player(request: HttpRequest, link: str, player_id: int) -> HttpResponse:
    table, access = open_table(request, link)
    selection = Selection(table, request.GET, player_id)
    context = {"table": table, "access": access, "selection": selection, "player": selection.player}
    return render(
        request,
        "statistics/player.html",
        context | contents.of_player(selection, str(selection.player), request.GET),
    )


@require_safe
def of_match(request: HttpRequest, link: str) -> HttpResponse:
    """How it moved its own players. Its link opens nothing more of the table."""
    stored, access = open_match(request, link)
    history = histories_of(stored.table)[own_game(stored.game, stored.summary["preset"])]
    moves = history.moves_in(stored.pk)
    context = {
        "history": history,
        "match": stored,
        "access": access,
        "moves": sorted(moves.items(), key=lambda each: -each[1].change),
        "has_moved": any(move.after != move.before for move in moves.values()),
        "stand_ins": [name for name in stored.people if name not in moves],
    }
    return render(request, "statistics/rating_moves.html", context)


@receiver(signals.drawing_page, sender="record")
def record_on_home(table: Table, name: str, **signal: Any) -> dict[str, object]:
    by_game = (each.tallies(range(len(each.matches))).players for each in histories_of(table).whole)
    tallies = [players[name] for players in by_game if name in players]
    won, played = sum(each.wins for each in tallies), sum(each.matches for each in tallies)
    record = phrase(
        "You, %(name)s, have won %(won)s of %(played)s", name=isolated(name), won=won, played=played
    )
    return {"record": record} if played else {}


@require_safe
def recap(request: HttpRequest, link: str) -> HttpResponse:
    """An evening's results and the table, to post in the group's chat."""
    table, _ = open_table(request, link)
    histories, periods = histories_of(table), periods_of(table)
    around = latest_finished(histories, request.GET.get("match", "")) or latest_finished(histories)
    if around is None:
        return render(request, "statistics/recap.html", {"table": table})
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
    response = render(request, "statistics/recap.html", context)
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
    last = histories.last_match()
    game = game or (last.game if last else next(iter(GAMES)))
    rows = Statistics(histories[game], period, hidden_at(table)).standings.rows
    return JsonResponse({"players": [_as_json(row.tally) for row in rows]})


def _as_json(tally: Tally) -> dict[str, object]:
    counts = {"played": tally.matches, "won": tally.wins, "drawn": tally.draws}
    return {"name": tally.name, **counts, "rating": tally.rating.shown}


@require_safe
def seasons(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    histories, hidden = histories_of(table), hidden_at(table)
    named = [each for each in periods_of(table).values() if each.is_season]
    context = {"seasons": [(each, _games_in(each, histories, hidden)) for each in named]}
    return render(request, "statistics/seasons.html", {"table": table, "access": access, **context})


@get_or_post
def edit_season(request: HttpRequest, link: str, season_id: int | None = None) -> HttpResponse:
    table, _ = open_table(request, link, Role.SCORER)
    season = Season(table=table) if season_id is None else get_object_or_404(table.seasons, pk=season_id)
    form = SeasonForm(season, posted(request))
    form.keep_newer_values(request)
    if form.is_valid():
        try:
            writes.save_season(form.described(), writer_of(request))
            messages.success(
                request, gettext("%(season)s is saved.") % {"season": isolated(form.cleaned_data["name"])}
            )
            return form.saved(request, redirect("seasons", link))
        except (Missing, NoRight):
            raise
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    return render_form(
        request, "statistics/edit_season.html", {"table": table, "season": season, "form": form}
    )


@require_POST
def remove_season(request: HttpRequest, link: str, season_id: int) -> HttpResponse:
    table, _ = open_table(request, link, Role.SCORER)
    writes.remove_season(table, writer_of(request), season_id)
    messages.success(request, gettext("The season is removed. Its matches are still in the history."))
    return redirect("seasons", link)


def _games_in(season: Period, histories: GameHistories, hidden: Collection[str]) -> list[Statistics]:
    return [Statistics(each, season, hidden) for each in histories.distinct if each.span(season)]
