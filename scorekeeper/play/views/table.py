"""A table's own page and its housekeeping."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.formats.names import isolated
from scorekeeper.play.boards.board import board_of
from scorekeeper.play.devices import writer_of
from scorekeeper.play.forms.history import HistoryFilter
from scorekeeper.play.forms.table_settings import MergeForm, RenameForm, TableForm
from scorekeeper.play.opening import open_table
from scorekeeper.play.remembered import Remembered
from scorekeeper.play.views.common import get_or_post, posted, render_form, safe_to_tap_twice
from scorekeeper.rules.ending import PLAYING
from scorekeeper.server import jobs
from scorekeeper.server.addresses import origin_of
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import Player
from scorekeeper.tables.reads import history, player_lists
from scorekeeper.tables.refusals import Refusal
from scorekeeper.tables.writes import deleting, players, table_settings

MATCHES_ON_A_PAGE = 20
PLAYERS_ON_A_PAGE = 50
DELETED_ON_A_PAGE = 50


@require_safe
def page(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link)
    choices = HistoryFilter(table, request.GET)
    matches = history.matches_of(table, *choices.chosen()).reverse().defer("record")
    # A league draws its whole season at once, and what is yet to be played is no history.
    matches = matches.exclude(is_refereed=True, status=PLAYING, summary__has_entry=False)
    current, remembered = table.current_match(), Remembered.of(request)
    context = {
        "table": table,
        "access": access,
        "current": current,
        "news": table.news,
        "board": board_of(current),
        "origin": origin_of(request),
        "own_name": remembered.name_at(table.pk),
        "filter": choices,
        "page": Paginator(matches, MATCHES_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    response = render(request, "play/table/table.html", context)
    return response if access.is_scorer else remembered.watching("table", table.link).kept_by(response)


@jobs.long_job("POST")  # A new time zone moves every typed date.
@get_or_post
def settings_page(request: HttpRequest, link: str) -> HttpResponse:
    table, access = open_table(request, link, Role.SCORER)
    form = TableForm(table, posted(request))
    form.keep_newer_values(request)
    if form.is_valid():
        table_settings.describe_table(
            table, writer_of(request), form.cleaned_data["name"], form.cleaned_data["time_zone"]
        )
        return form.saved(request, redirect(table))
    deleted = table.matches.filter(is_deleted=True).order_by("-played_at", "-pk").defer("record")
    found = player_lists.called(table.players.present(), request.GET.get("find", "")).by_name()
    context = {
        "table": table,
        "access": access,
        "form": form,
        "page": Paginator(found, PLAYERS_ON_A_PAGE).get_page(request.GET.get("page")),
        "deleted": Paginator(deleted, DELETED_ON_A_PAGE).get_page(request.GET.get("deleted")),
    }
    return render_form(request, "play/table/settings.html", context)


@jobs.long_job("POST")
@get_or_post
def edit_player(request: HttpRequest, link: str, player_id: int) -> HttpResponse:
    table = open_table(request, link, Role.SCORER)[0]
    is_merge = "into" in request.POST
    if is_merge and not Player.objects.filter(pk=player_id).exists():
        return _merged_already(request, link)
    player = get_object_or_404(table.players, pk=player_id)
    rename = RenameForm(None if is_merge else posted(request), initial={"name": player.name})
    merge = MergeForm(player, request.POST if is_merge else None, request.GET.get("find", ""))
    form, field = (merge, "into") if is_merge else (rename, "name")
    if form.is_valid():
        try:
            if is_merge:
                into = merge.others[merge.cleaned_data["into"]]
                players.merge(player, writer_of(request), into)
                name, spare_name = into.name, ""
            else:
                name = rename.cleaned_data["name"]
                spare_name = players.rename(player, writer_of(request), name)
            words = _("%(old)s is now %(new)s, in every match.")
            messages.success(request, words % {"old": isolated(player.name), "new": isolated(name)})
            if spare_name:
                words = _("Another %(old)s, who sat only in deleted matches, is now %(new)s.")
                messages.info(request, words % {"old": isolated(name), "new": isolated(spare_name)})
            return redirect("table-settings", link)
        except Refusal as refusal:
            if is_merge and not Player.objects.filter(pk=player_id).exists():
                return _merged_already(request, link)
            form.add_error(field, str(refusal))
    context = {"table": table, "player": player, "rename": rename, "merge": merge}
    return render_form(request, "play/table/edit_player.html", context)


def _merged_already(request: HttpRequest, link: str) -> HttpResponse:
    """By the first half of a double tap, most likely."""
    messages.success(request, _("That player has been merged."))
    return redirect("table-settings", link)


@require_POST
def hide_player(request: HttpRequest, link: str, player_id: int) -> HttpResponse:
    table = open_table(request, link, Role.SCORER)[0]
    player, is_hidden = get_object_or_404(table.players, pk=player_id), "show" not in request.POST
    players.set_hidden(player, writer_of(request), is_hidden=is_hidden)
    words = (
        _("%(name)s is hidden. Their matches still count.") if is_hidden else _("%(name)s is shown again.")
    )
    messages.success(request, words % {"name": isolated(player.name)})
    return redirect("table-settings", link)


@require_POST
def bring_back(request: HttpRequest, link: str, match_id: int) -> HttpResponse:
    table = open_table(request, link, Role.SCORER)[0]
    stored = get_object_or_404(table.matches, pk=match_id)
    deleting.set_deleted(stored, writer_of(request), is_deleted=False)
    return redirect(stored)


@jobs.long_job("POST")
@get_or_post
@safe_to_tap_twice(gettext_lazy("That group is gone. Its link no longer opens anything."))
def delete(request: HttpRequest, link: str) -> HttpResponse:
    table = open_table(request, link, Role.OWNER)[0]
    if request.method == "POST":
        deleting.delete_table(table, writer_of(request))
        messages.success(request, _("The group and all its matches are deleted."))
        return redirect("home")
    context = {
        "table": table,
        "played": history.matches_of(table).count(),
        "deleted": table.matches.filter(is_deleted=True).exists(),
        "events": table.events.order_by("-pk"),
    }
    return render(request, "play/table/delete.html", context)
