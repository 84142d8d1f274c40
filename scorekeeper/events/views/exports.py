"""An event as a file, or a calendar."""

from typing import IO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from scorekeeper.events.opening import open_event
from scorekeeper.events.reads.exports import as_api_json, as_appointments, as_file
from scorekeeper.events.reads.memo import remembered_state
from scorekeeper.events.reads.state import current_state
from scorekeeper.formats import spreadsheets, writer
from scorekeeper.formats.events.calendars import calendar_bytes
from scorekeeper.formats.events.files import event_json
from scorekeeper.formats.events.grids import event_grids, standings_grid
from scorekeeper.formats.names import file_name
from scorekeeper.formats.values import as_whole
from scorekeeper.server import jobs, languages
from scorekeeper.server.addresses import origin_of
from scorekeeper.server.downloads import download
from scorekeeper.tables.models import StoredMatch
from scorekeeper.tables.reads import history


@jobs.long_job("GET")
@require_safe
def file(request: HttpRequest, link: str, suffix: str) -> FileResponse:
    now = current_state(event := open_event(request, link))
    table, title = event.table, event.plan.title
    drawn = StoredMatch.objects.filter(fixture__round__in=now.rounds)
    sheets = history.sheets(drawn.order_by("fixture__round__number", "fixture__position"))

    def write(file: IO[bytes]) -> None:
        if suffix == "csv":
            spreadsheets.write_grid(standings_grid(as_api_json(now)), file)
        elif suffix == "xlsx":
            spreadsheets.write_workbook(sheets, table.zone, file, event_grids(as_api_json(now)))
        else:
            pieces = writer.file_text(sheets, title, table.time_zone, event_json(as_file(now)))
            file.writelines(piece.encode() for piece in pieces)

    name = file_name(f"{event.created_at.astimezone(table.zone):%Y-%m-%d}", title, suffix=suffix)
    with languages.in_english():
        return download(write, name)


@jobs.long_job("GET")
@require_safe
def calendar(request: HttpRequest, link: str) -> HttpResponse:
    """An entrant's page asks by `id`, so that a subscription outlives a change of name."""
    now, entrant = remembered_state(open_event(request, link)), None
    if "id" in request.GET:
        entrant = now.entrant(as_whole(request.GET["id"]) or 0)
    if "entrant" in request.GET:
        entrant = now.entrant_called(request.GET["entrant"])
    name = f"{now.event.plan.title}: {entrant.name}" if entrant else now.event.plan.title
    appointments = as_appointments(now, entrant.pk if entrant else None, origin_of(request))
    return HttpResponse(
        calendar_bytes(name, appointments, timezone.now()), content_type="text/calendar; charset=utf-8"
    )
