"""An evening's results and the table, to post in the group's chat."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scorekeeper.formats.names import file_name
from scorekeeper.tables.reads.evenings import Sitting, latest_finished
from scorekeeper.tables.reads.game_histories import histories_of
from scorekeeper.tables.reads.period_statistics import hidden_at
from scorekeeper.tables.reads.periods import ALL_TIME, periods_of, season_at
from scorekeeper.web.access import open_table
from scorekeeper.web.figures.recap import as_text, recap_of
from scorekeeper.web.figures.viewing import period_asked, period_form
from scorekeeper.web.middleware import CONTENT_SECURITY_POLICY


@require_safe
def page(request: HttpRequest, link: str) -> HttpResponse:
    table, _ = open_table(request, link)
    histories, periods = histories_of(table), periods_of(table)
    around = latest_finished(histories, request.GET.get("match", "")) or latest_finished(histories)
    if around is None:
        return render(request, "table/recap.html", {"table": table})
    sitting = Sitting(histories, around, table.zone)
    period = (
        period_asked(periods, request.GET) or season_at(periods.values(), sitting.began) or periods[ALL_TIME]
    )
    recap = recap_of(table, sitting, sitting.aftermaths(period, hidden_at(table)))
    context = {
        "table": table,
        "around": around,
        "sitting": sitting,
        "recap": recap,
        "text": as_text(recap),
        "file_name": file_name(table.name, recap["date"], suffix="png"),
        "period_form": period_form(periods, period),
    }
    response = render(request, "table/recap.html", context)
    # Holding an <img> is how a phone shares it on plain http, and a canvas offers no such menu.
    response["Content-Security-Policy"] = f"{CONTENT_SECURITY_POLICY}; img-src 'self' data:"
    return response
