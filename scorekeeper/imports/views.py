"""The import page, and Undo this import, which deletes and so first says what will go."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from scorekeeper.draws import DrawError
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import isolated
from scorekeeper.imports import earlier_imports, groups, undoing, workflow
from scorekeeper.imports.forms import ImportForm
from scorekeeper.imports.models import Import
from scorekeeper.play import admission
from scorekeeper.play.devices import introduce, writer_of
from scorekeeper.play.opening import client_of, open_table
from scorekeeper.play.views.common import get_or_post, is_htmx, posted, render_form, safe_to_tap_twice
from scorekeeper.rules.errors import RuleError
from scorekeeper.server import jobs, limits
from scorekeeper.tables import tokens
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import Table
from scorekeeper.tables.refusals import Conflict
from scorekeeper.words import Words, counted, joined, phrase, some_of

MOST_REMARKS = 3  # After an import with no preview. They travel in a cookie.
MOST_IMPORTS_LISTED = 50
UNDONE = phrase("That import has been undone.")
MOST_NAMED = 12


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
    door = admission.Door(request, is_needed=table is None)
    if form.is_valid():
        # A table knows the matches that it has, so only the making of one must not be repeated.
        writer = writer_of(request, "" if table else None)
        upload = workflow.Upload(
            form, request.POST.dict(), table, writer, partial(admission.check_device, request)
        )
        outcome: workflow.Preview | workflow.Imported = {}
        try:
            with door.showing_refusals():
                outcome = workflow.preview_or_import(upload)
        except (Conflict, DrawError, FormatError, RuleError) as error:
            form.add_error(form.source, str(error))
        if isinstance(outcome, workflow.Imported):
            return _announced(request, outcome)
        shown = outcome | {"write_id": tokens.new_link(), "is_refused": "confirm" in request.POST}
    undoable = earlier_imports.undoable(table)[:MOST_IMPORTS_LISTED] if table else ()
    return render_form(
        request,
        "imports/page.html",
        {"table": table, "form": form, "door": door, "earlier": undoable, **shown},
    )


def _announced(request: HttpRequest, imported: workflow.Imported) -> HttpResponse:
    record = imported.record
    said = [_what_came(imported)]
    if record.updated:
        said.append(counted("Updated %(count)s match.", "Updated %(count)s matches.", record.updated))
    if any(said):
        undo = reverse("import-undo", args=[record.table.link, record.pk])
        sentences = joined(filter(None, said), " ")
        messages.success(
            request, format_html('{} <a href="{}">{}</a>', sentences, undo, _("Undo this import"))
        )
    else:
        messages.success(request, _("Nothing was changed."))
    for remark in imported.remarks[:MOST_REMARKS]:
        messages.error(request, str(remark))
    url = (imported.event or record.table).get_absolute_url()
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def _what_came(imported: workflow.Imported) -> Words:
    added, others = imported.record.added, groups.in_words(imported.group)
    if imported.record.events.exists():
        if added and others:
            return counted(
                "Imported the event, with %(count)s match, with %(others)s.",
                "Imported the event, with %(count)s matches, with %(others)s.",
                added,
                others=others,
            )
        if added:
            return counted(
                "Imported the event, with %(count)s match.",
                "Imported the event, with %(count)s matches.",
                added,
            )
        return (
            phrase("Imported the event, with %(others)s.", others=others)
            if others
            else phrase("Imported the event.")
        )
    if added and others:
        return counted(
            "Imported %(count)s match, with %(others)s.",
            "Imported %(count)s matches, with %(others)s.",
            added,
            others=others,
        )
    if added:
        return counted("Imported %(count)s match.", "Imported %(count)s matches.", added)
    return others and phrase("Imported %(others)s.", others=others)


@jobs.long_job("POST")
@get_or_post
@safe_to_tap_twice(UNDONE)
def undo(request: HttpRequest, link: str, import_id: int) -> HttpResponse:
    table, access = open_table(request, link, Role.SCORER)
    if record := earlier_imports.whole(table).filter(pk=import_id).first():
        if request.method != "POST":
            refusal = "" if undoing.may_undo(record, access.grant) else undoing.NOT_YOURS
            return render(request, "imports/undo.html", _what_goes(record) | {"refusal": refusal})
        undoing.undo(record, writer_of(request))
    messages.success(request, str(UNDONE))
    return redirect(Table.objects.filter(pk=table.pk).first() or "home")


def _what_goes(record: Import) -> dict[str, object]:
    matches = record.matches.filter(is_deleted=False)
    # Only another event's are left, since its own goes first.
    staying = matches.filter(is_refereed=True).exclude(fixture__round__event__came_with=record)
    going = matches.exclude(pk__in=staying)
    restorable = undoing.restorable(record).filter(match__is_deleted=False)
    return {
        "table": record.table,
        "record": record,
        "going": going.count() + restorable.filter(was_deleted=True).count(),
        "changed": undoing.changed_since(record).filter(pk__in=going).count(),
        "restored": restorable.filter(was_deleted=False).count(),
        "staying": staying.count()
        + record.displaced.filter(match__is_deleted=False).count()
        - restorable.count(),
        "players": some_of(
            [isolated(each.name) for each in earlier_imports.players_only_of(record)], MOST_NAMED
        ),
        "named": some_of(
            [isolated(str(each)) for each in (*record.seasons.all(), *record.rule_sets.all())], MOST_NAMED
        ),
        "table_goes": record.made_table and undoing.is_all_of_its_table(record),
    }
