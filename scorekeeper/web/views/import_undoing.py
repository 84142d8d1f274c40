"""Undo this import. It deletes, so it first says what will go."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scorekeeper import jobs
from scorekeeper.events.writes import importing
from scorekeeper.formats.names import isolated
from scorekeeper.rules.words import some_of
from scorekeeper.tables.access import Role
from scorekeeper.tables.models import Import, Table
from scorekeeper.tables.reads import earlier_imports
from scorekeeper.tables.writes import import_undoing
from scorekeeper.web.access import open_table
from scorekeeper.web.devices import writer_of
from scorekeeper.web.views.common import get_or_post, safe_to_tap_twice

UNDONE = "That import has been undone."
MOST_NAMED = 12


@jobs.long_job("POST")
@get_or_post
@safe_to_tap_twice(UNDONE)
def undo(request: HttpRequest, link: str, import_id: int) -> HttpResponse:
    table, access = open_table(request, link, Role.SCORER)
    if record := earlier_imports.whole(table).filter(pk=import_id).first():
        if request.method != "POST":
            refusal = "" if import_undoing.may_undo(record, access.grant) else import_undoing.NOT_YOURS
            return render(request, "table/import_undo.html", _what_goes(record) | {"refusal": refusal})
        importing.undo(record, writer_of(request))
    messages.success(request, UNDONE)
    return redirect(Table.objects.filter(pk=table.pk).first() or "home")


def _what_goes(record: Import) -> dict[str, object]:
    matches = record.matches.filter(is_deleted=False)
    # Only another event's are left, since its own goes first.
    staying = matches.filter(is_refereed=True).exclude(fixture__round__event__came_with=record)
    going = matches.exclude(pk__in=staying)
    restorable = import_undoing.restorable(record).filter(match__is_deleted=False)
    return {
        "table": record.table,
        "record": record,
        "going": going.count() + restorable.filter(was_deleted=True).count(),
        "changed": import_undoing.changed_since(record).filter(pk__in=going).count(),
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
        "table_goes": record.made_table and import_undoing.is_all_of_its_table(record),
    }
