"""Sending a television to a table's board, by the code that it shows."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.play.devices import writer_of
from scorekeeper.play.forms.links import NO_SUCH_CODE, TelevisionForm
from scorekeeper.play.opening import client_of, open_table
from scorekeeper.play.views.common import get_or_post, posted, render_form
from scorekeeper.server.addresses import origin_of
from scorekeeper.server.limits import NEW_CODES, WRONG_CODES
from scorekeeper.tables.access import Role
from scorekeeper.tables.writes import televisions


@never_cache
@require_safe
def new_code(request: HttpRequest) -> HttpResponse:
    NEW_CODES.spend(client_of(request))
    return redirect("tv-code", televisions.new_code().secret)


@never_cache
@require_safe
def code(request: HttpRequest, secret: str) -> HttpResponse:
    shown = televisions.unexpired().filter(secret=secret).first()
    is_waiting = shown is not None and shown.table is None
    if "waiting" in request.GET:
        return HttpResponse(status=204 if is_waiting else 205)
    if not is_waiting:
        table = shown and shown.table
        return redirect((shown and shown.page) or (f"{table.get_absolute_url()}?tv" if table else "tv"))
    return render(request, "play/tv.html", {"shown": shown, "start_url": "/tv"})


@get_or_post
def send_television(request: HttpRequest, link: str) -> HttpResponse:
    table = open_table(request, link, Role.SCORER)[0]
    form = TelevisionForm(posted(request))
    if form.is_valid():
        WRONG_CODES.check(client_of(request))
        if televisions.send_to(table, writer_of(request), form.cleaned_data["code"]):
            messages.success(request, _("The television is going to this group’s scoreboard."))
            return redirect(table.current_url())
        WRONG_CODES.count(client_of(request))
        form.add_error("code", NO_SUCH_CODE)
    context = {"table": table, "television": form, "origin": origin_of(request)}
    return render_form(request, "play/table/television.html", context)
