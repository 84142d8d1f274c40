"""Getting to a table without typing its link: a television's code, or a link that is pasted."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.limits import RateLimit
from scorekeeper.tables.access import Role
from scorekeeper.tables.writes import televisions
from scorekeeper.web.access import client_of, open_table
from scorekeeper.web.addresses import origin_of
from scorekeeper.web.devices import writer_of
from scorekeeper.web.forms.arriving import NO_SUCH_CODE, PastedLinkForm, TelevisionForm
from scorekeeper.web.views.common import get_or_post, posted, render_form

NEW_CODES = RateLimit(200, "television codes")
WRONG_CODES = RateLimit(30, "wrong codes")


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
        return redirect((shown and (shown.page or shown.table)) or "tv")
    return render(request, "tv.html", {"shown": shown, "start_url": "/tv"})


@get_or_post
def send_television(request: HttpRequest, link: str) -> HttpResponse:
    table, _ = open_table(request, link, Role.SCORER)
    form = TelevisionForm(posted(request))
    if form.is_valid():
        WRONG_CODES.check(client_of(request))
        if televisions.send_to(table, writer_of(request), form.cleaned_data["code"]):
            messages.success(request, "The television is going to this table’s board.")
            return redirect(table.current_url())
        WRONG_CODES.count(client_of(request))
        form.add_error("code", NO_SUCH_CODE)
    context = {"table": table, "television": form, "origin": origin_of(request)}
    return render_form(request, "table/television.html", context)


@get_or_post
def open_link(request: HttpRequest) -> HttpResponse:
    form = PastedLinkForm(posted(request))
    if form.is_valid():
        return redirect(form.cleaned_data["link"])
    return render_form(request, "open_link.html", {"pasted": form})
