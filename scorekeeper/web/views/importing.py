"""Importing a match file or a spreadsheet. It is sent for each preview and to confirm, so nothing is held."""

from collections.abc import Sequence
from functools import partial
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django_htmx.http import HttpResponseClientRedirect

from scorekeeper import jobs, limits
from scorekeeper.draws import DrawError
from scorekeeper.events.models import Event
from scorekeeper.events.writes import importing as event_importing
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.events.files import read_played_event
from scorekeeper.formats.group import Group, read_group
from scorekeeper.formats.identity import carries_on, differences
from scorekeeper.formats.reader import MOST_HANDS_IN_A_FILE, MatchFile, read_file, time_zones
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.match import Match
from scorekeeper.rules.words import count, listed
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Role, Writer
from scorekeeper.tables.models import Import, Table
from scorekeeper.tables.reads import earlier_imports, history
from scorekeeper.tables.refusals import Conflict
from scorekeeper.tables.writes import import_plans, importing
from scorekeeper.tables.writes.import_plans import Copies, Keep, Plan
from scorekeeper.web.access import client_of, open_table
from scorekeeper.web.devices import device_of, introduce, writer_of
from scorekeeper.web.forms.copies import Comparison, CopyChoices, in_brief
from scorekeeper.web.forms.importing import ImportForm
from scorekeeper.web.sheet_preview import SheetPreview
from scorekeeper.web.sheet_reading import SheetReading
from scorekeeper.web.views.common import get_or_post, is_htmx, posted, render_form

PREVIEWED = 10
HANDS_CHECKED_FIRST = 10_000
MOST_SOUGHT = 10_000
MOST_REMARKS = 3  # After an import with no preview. They travel in a cookie.
MOST_IMPORTS_LISTED = 50
Context = dict[str, object]


@jobs.long_job("POST", most_bytes=limits.MOST_UPLOAD_BYTES)
@get_or_post
def as_new_table(request: HttpRequest) -> HttpResponse:
    introduce(request)
    return _import(request, None)


@jobs.long_job("POST", most_bytes=limits.MOST_UPLOAD_BYTES)
@get_or_post
def into_table(request: HttpRequest, link: str) -> HttpResponse:
    return _import(request, open_table(request, link, Role.SCORER)[0])


def _import(request: HttpRequest, table: Table | None) -> HttpResponse:
    if request.method == "POST":
        limits.IMPORTING.spend(client_of(request))
    form, shown = ImportForm(posted(request), request.FILES or None), {}
    if form.is_valid():
        try:
            if table:
                importing.check_at_rest(table)
            outcome = (_match_file if form.is_match_file else _spreadsheet)(request, table, form)
        except (Conflict, DrawError, FormatError, RuleError) as error:
            form.add_error(form.source, str(error))
            outcome = {}
        if isinstance(outcome, HttpResponse):
            return outcome
        shown = outcome | {"write_id": tokens.new_link(), "is_refused": "confirm" in request.POST}
    earlier = earlier_imports.undoable(table)[:MOST_IMPORTS_LISTED] if table else ()
    return render_form(
        request, "table/import.html", {"table": table, "form": form, "earlier": earlier, **shown}
    )


def _is_confirmed(request: HttpRequest, form: ImportForm) -> bool:
    """A script may confirm unseen. A person confirms one file."""
    return "confirm" in request.POST and request.POST.get("previewed", form.fingerprint) == form.fingerprint


def _spreadsheet(request: HttpRequest, table: Table | None, form: ImportForm) -> HttpResponse | Context:
    time_zone = (
        table.time_zone if table else time_zones().get(request.POST.get("time_zone", "").lower(), "UTC")
    )
    own = Table.objects.filter(pk=table.pk) if table else history.tables_of(device_of(request))
    sheet = SheetReading(table, own, form, request.POST.dict(), ZoneInfo(time_zone))
    reading = sheet.reading
    preview = SheetPreview(sheet, reading, request.POST.dict()) if reading and reading.is_read else None
    if (
        reading
        and preview
        and _is_confirmed(request, form)
        and preview.may_go_ahead
        and (table or preview.has_work)
    ):
        plan = preview.settled(record := Import(file_name=form.file_name))
        record.table = table or import_plans.table_for(plan, time_zone=time_zone)
        _announce(request, record := importing.carry_out(plan, record, _writer(request, table)), plan)
        for remark in () if "previewed" in request.POST else reading.remarks[:MOST_REMARKS]:
            messages.error(request, remark)
        return _leading_to(request, record.table)
    return {
        "opened": sheet,
        "sheet": preview,
        "open_folds": request.POST.get("folds", "").split(),
        "own_table": None if table else sheet.seen_before and sheet.seen_before.table,
        "zone": time_zone,
    }


def _match_file(request: HttpRequest, table: Table | None, form: ImportForm) -> HttpResponse | Context:
    is_confirmed = _is_confirmed(request, form)
    read = partial(read_file, form.content, pace=partial(jobs.paced, doing="Reading"))
    # A long file's preview need not wait for every hand to be scored.
    file = read(hands_checked=MOST_HANDS_IN_A_FILE if is_confirmed else HANDS_CHECKED_FIRST)
    if not (file.matches or file.event or read_group(file.group)):
        raise FormatError("There are no matches in that file.")
    try:
        return _previewed_or_imported(request, table, form, file)
    except RuleError:
        read()  # Only the reader can say which of the file's matches it was.
        raise


def _previewed_or_imported(
    request: HttpRequest, table: Table | None, form: ImportForm, file: MatchFile
) -> HttpResponse | Context:
    event, file = read_played_event(file) if file.event else (None, file)
    plan = import_plans.plan_for_file(table, file)
    copies = CopyChoices(request.POST.dict(), list(map(_compared, plan.differing)))
    if _is_confirmed(request, form) and copies.is_complete:
        plan, writer = import_plans.as_chosen(plan, copies.chosen, table), _writer(request, table)
        name = file.table_name or (event.plan.title if event else "")
        record = Import(
            table=table or import_plans.table_for(plan, name, file.time_zone), file_name=form.file_name
        )
        record = (
            event_importing.carry_out(event, plan, record, writer)
            if event
            else importing.carry_out(plan, record, writer)
        )
        _announce(request, record, plan)
        return _leading_to(request, (event and event_importing.event_of(record, event)) or record.table)
    is_new = event and not (table and table.events.filter(key=event.key).exists())
    return {
        "preview": _preview(file, plan),
        "copies": copies,
        "event": is_new and event,
        "own_table": None if table else _own_table(request, plan.new),
        "zone": table.time_zone if table else file.time_zone or "UTC",
    }


def _writer(request: HttpRequest, table: Table | None) -> Writer:
    """A table knows the matches that it has, so only the making of one must not be repeated."""
    return writer_of(request, "" if table else None)


def _own_table(request: HttpRequest, matches: Sequence[Match]) -> Table | None:
    return history.table_with_any(device_of(request), [match.key or "" for match in matches[:MOST_SOUGHT]])


def _preview(file: MatchFile, plan: Plan) -> dict[str, object]:
    # Those that had been deleted come first, since they are the surprise.
    returning = [in_brief(each.filed) | {"was_deleted": True} for each in plan.deleted[:PREVIEWED]]
    arriving = len(plan.new) + len(plan.deleted)
    return {
        "new": arriving,
        "deleted": len(plan.deleted),
        "unchecked": file.unchecked,
        "group": _group_in_words(plan.group),
        "known": len(file.matches) - arriving - len(plan.differing),
        "more": max(0, arriving - PREVIEWED),
        "matches": returning
        + [in_brief(match) | {"was_deleted": False} for match in plan.new[: PREVIEWED - len(returning)]],
    }


def _group_in_words(group: Group) -> str:
    counts = (
        (group.seasons, "season", ""),
        (group.rule_sets, "set of rules", "sets of rules"),
        (group.hidden_players, "hidden player", ""),
    )
    return listed([count(len(items), *nouns) for items, *nouns in counts if items])


def _compared(copies: Copies) -> Comparison:
    here = copies.stored.match()
    is_file_later = copies.stored.status == PLAYING and carries_on(here, copies.filed)
    return Comparison(
        copies, listed(differences(here, copies.filed)), Keep.FILES if is_file_later else Keep.TABLES
    )


def _announce(request: HttpRequest, record: Import, plan: Plan) -> None:
    added = count(record.added, "match", "matches") if record.added else ""
    taken = ", with ".join(
        filter(None, ["the event" if record.events.exists() else "", added, _group_in_words(plan.group)])
    )
    updated = count(record.updated, "match", "matches") if record.updated else ""
    said = [f"{done} {what}." for done, what in (("Imported", taken), ("Updated", updated)) if what]
    if said:
        undo = reverse("import-undo", args=[record.table.link, record.pk])
        messages.success(request, format_html('{} <a href="{}">Undo this import</a>', " ".join(said), undo))
    else:
        messages.success(request, "Nothing was changed.")


def _leading_to(request: HttpRequest, imported: Table | Event) -> HttpResponse:
    url = imported.get_absolute_url()
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
