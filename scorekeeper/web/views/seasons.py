"""A table's seasons."""

from collections.abc import Collection

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.formats.names import isolated
from scorekeeper.rules.games import GAMES
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import Season
from scorekeeper.tables.reads.game_histories import GameHistories, histories_of
from scorekeeper.tables.reads.period_statistics import Statistics, hidden_at
from scorekeeper.tables.reads.periods import Period, periods_of
from scorekeeper.tables.refusals import Missing, NoRight, Refusal
from scorekeeper.tables.writes import seasons
from scorekeeper.web.access import open_table
from scorekeeper.web.devices import writer_of
from scorekeeper.web.forms.seasons import SeasonForm
from scorekeeper.web.views.common import get_or_post, posted, render_form


@require_safe
def listed(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    histories, hidden = histories_of(table), hidden_at(table)
    named = [each for each in periods_of(table).values() if each.is_season]
    context = {"seasons": [(each, _games_in(each, histories, hidden)) for each in named]}
    return render(request, "table/seasons.html", {"table": table, "access": access, **context})


@get_or_post
def edit(request: HttpRequest, link: str, season_id: int | None = None) -> HttpResponse:
    table, _ = open_table(request, link, Role.SCORER)
    season = Season(table=table) if season_id is None else get_object_or_404(table.seasons, pk=season_id)
    form = SeasonForm(season, posted(request))
    form.keep_newer_values(request)
    if form.is_valid():
        try:
            seasons.save(form.described(), writer_of(request))
            messages.success(request, f"{isolated(form.cleaned_data['name'])} is saved.")
            return form.saved(request, redirect("seasons", link))
        except (Missing, NoRight):
            raise
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    return render_form(request, "table/edit_season.html", {"table": table, "season": season, "form": form})


@require_POST
def remove(request: HttpRequest, link: str, season_id: int) -> HttpResponse:
    table, _ = open_table(request, link, Role.SCORER)
    seasons.remove(table, writer_of(request), season_id)
    messages.success(request, "The season is removed. Its matches are still in the history.")
    return redirect("seasons", link)


def _games_in(
    season: Period, histories: GameHistories, hidden: Collection[str]
) -> list[tuple[str, str, Statistics]]:
    played = (game for game, history in histories.items() if history.span(season))
    return [(game, GAMES[game].name, Statistics(histories[game], season, hidden)) for game in played]
