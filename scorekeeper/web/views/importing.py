"""Importing a match file or a spreadsheet. It is sent for each preview and to confirm, so nothing is held."""

from collections.abc import Sequence
from functools import partial
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from scorekeeper import jobs, limits
from scorekeeper.draws import DrawError
from scorekeeper.events.models import Event
from scorekeeper.events.writes import importing as event_importing
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.events.files import read_played_event
from scorekeeper.formats.group import Group, read_group
from scorekeeper.formats.identity import carries_on, differences
from scorekeeper.formats.names import for_display
from scorekeeper.formats.reader import MatchFile, read_file, time_zones
from scorekeeper.formats.text import standings, verdict
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.games import headline
from scorekeeper.rules.match import Match
from scorekeeper.rules.replay import replay
from scorekeeper.rules.words import count, listed
from scorekeeper.tables import tokens
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads import history
from scorekeeper.tables.writes import groups, importing
from scorekeeper.tables.writes.importing import Copies, Keep, Plan
from scorekeeper.web.access import Role, client_of, open_table
from scorekeeper.web.devices import device_of, introduce, writer_of
from scorekeeper.web.forms.importing import ImportForm
from scorekeeper.web.sheet_preview import SheetPreview
from scorekeeper.web.views.common import get_or_post, is_htmx, posted, render_form

PREVIEWED = 10
PREVIEWED_ROWS = 4
COMPARED = 20
HANDS_CHECKED_FIRST = 10_000
MOST_SOUGHT = 10_000
Context = dict[str, object]


@get_or_post
def as_new_table(request: HttpRequest) -> HttpResponse:
    introduce(request)
    return _import(request, None)


@get_or_post
def into_table(request: HttpRequest, link: str) -> HttpResponse:
    return _import(request, open_table(request, link, Role.SCORER)[0])


def _import(request: HttpRequest, table: Table | None) -> HttpResponse:
    if request.method == "POST":
        jobs.run_long()
        limits.IMPORTING.spend(client_of(request))
    form, shown = ImportForm(posted(request), request.FILES or None), {}
    if form.is_valid():
        outcome = (_match_file if form.is_match_file else _spreadsheet)(request, table, form)
        if isinstance(outcome, HttpResponse):
            return outcome
        shown = outcome | {"write_id": tokens.new_link(), "is_refused": "confirm" in request.POST}
    return render_form(request, "table/import.html", {"table": table, "form": form, **shown})


def _is_confirmed(request: HttpRequest, form: ImportForm) -> bool:
    """A script may confirm unseen. A person confirms one file."""
    return "confirm" in request.POST and request.POST.get("previewed", form.fingerprint) == form.fingerprint


def _spreadsheet(request: HttpRequest, table: Table | None, form: ImportForm) -> HttpResponse | Context:
    time_zone = (
        table.time_zone if table else time_zones().get(request.POST.get("time_zone", "").lower(), "UTC")
    )
    sheet = SheetPreview(table, form, request.POST.dict(), ZoneInfo(time_zone))
    if not sheet.is_read:
        return {"sheet": sheet}
    if _is_confirmed(request, form) and sheet.may_go_ahead() and (table or sheet.new):
        return _confirm(request, table, MatchFile((), time_zone=time_zone), Plan(sheet.matches), {})
    rows = [_in_brief(match) | {"row": line.number} for line, match in sheet.new[:PREVIEWED_ROWS]]
    return {
        "sheet": sheet,
        "rows": rows,
        "more": len(sheet.new) - len(rows),
        "own_table": None if table else _own_table(request, sheet.matches),
    }


def _match_file(request: HttpRequest, table: Table | None, form: ImportForm) -> HttpResponse | Context:
    read = partial(read_file, form.content, pace=partial(jobs.paced, doing="Reading"))
    try:
        # Importing scores each match anyway, so a long file's preview need not wait for that.
        file = read(hands_checked=HANDS_CHECKED_FIRST)
        if not (file.matches or file.event or read_group(file.group)):
            raise FormatError("There are no matches in that file.")
        try:
            return _previewed_or_imported(request, table, form, file)
        except RuleError:
            read()  # Only the reader can say which of the file's matches it was.
            raise
    except (DrawError, FormatError, RuleError) as error:
        form.add_error(form.source, str(error))
        return {}


def _previewed_or_imported(
    request: HttpRequest, table: Table | None, form: ImportForm, file: MatchFile
) -> HttpResponse | Context:
    event, file = read_played_event(file) if file.event else (None, file)
    plan = importing.plan_for_file(table, file)
    choices = _choices(request, plan)
    has_chosen = "previewed" not in request.POST or len(choices) == len(plan.differing)
    if _is_confirmed(request, form) and has_chosen:
        if event:
            writer = writer_of(request, "" if table else None)
            return _leading_to(request, event_importing.carry_out(event, file, plan, choices, table, writer))
        return _confirm(request, table, file, plan, choices)
    is_new = event and not (table and table.events.filter(key=event.key).exists())
    return {
        "preview": _preview(file, plan),
        "event": is_new and event,
        "own_table": None if table else _own_table(request, plan.new),
    }


def _own_table(request: HttpRequest, matches: Sequence[Match]) -> Table | None:
    return history.table_with_any(device_of(request), [match.key or "" for match in matches[:MOST_SOUGHT]])


def _choices(request: HttpRequest, plan: Plan) -> dict[str, Keep]:
    """Those past the first few are chosen for together."""
    fields = (
        f"keep_{each.name if place < COMPARED else 'rest'}" for place, each in enumerate(plan.differing)
    )
    chosen = zip(plan.differing, map(request.POST.get, fields), strict=True)
    return {each.name: Keep(keep) for each, keep in chosen if keep in list(Keep)}


def _preview(file: MatchFile, plan: Plan) -> dict[str, object]:
    arriving = plan.arriving
    return {
        "new": len(arriving),
        "unchecked": file.unchecked,
        "group": _group_in_words(plan.group),
        "known": len(file.matches) - len(arriving) - len(plan.differing),
        "more": max(0, len(arriving) - PREVIEWED),
        "matches": [_in_brief(match) for match in arriving[:PREVIEWED]],
        "differing": len(plan.differing),
        "more_differing": max(0, len(plan.differing) - COMPARED),
        "compared": [_compared(each) for each in plan.differing[:COMPARED]],
    }


def _group_in_words(group: Group) -> str:
    counts = (
        (group.seasons, "season", ""),
        (group.rule_sets, "set of rules", "sets of rules"),
        (group.hidden_players, "hidden player", ""),
    )
    return listed([count(len(items), *nouns) for items, *nouns in counts if items])


def _compared(copies: Copies) -> dict[str, object]:
    here, filed = copies.stored.match(), copies.filed
    return {
        "name": copies.name,
        "played_at": copies.stored.played_at,
        "here": _in_brief(here),
        "filed": _in_brief(filed),
        "differences": listed(differences(here, filed)),
        "is_file_later": copies.stored.status == PLAYING and carries_on(here, filed),
    }


def _in_brief(match: Match) -> dict[str, object]:
    sheet = replay(for_display(match))
    return {
        "headline": headline(match.rules),
        "score": standings(sheet.match.line_ups, sheet.standing.totals, sheet.absent, sheet.outcome.places),
        "verdict": verdict(sheet),
        "hands": len(sheet.counted),
        "game": match.rules.name,
        "day": match.started_at and match.started_at.date(),
    }


def _confirm(
    request: HttpRequest, table: Table | None, file: MatchFile, plan: Plan, choices: dict[str, Keep]
) -> HttpResponse:
    if table:
        added = importing.carry_out(plan, choices, table, writer_of(request, ""))
    else:
        add_group, added = partial(groups.add, plan.group), len(plan.new)
        table = importing.as_new_table(
            writer_of(request), plan.new, file.table_name, file.time_zone, add_group
        )
    taken = ", with ".join(
        filter(None, [count(added, "match", "matches") if added else "", _group_in_words(plan.group)])
    )
    messages.success(request, f"Imported {taken}." if taken else "Nothing was changed.")
    return _leading_to(request, table)


def _leading_to(request: HttpRequest, imported: Table | Event) -> HttpResponse:
    url = imported.get_absolute_url()
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
