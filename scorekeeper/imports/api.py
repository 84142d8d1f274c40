"""Making an event by the API. It is here since the body may be a file to import."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from scorekeeper.events.api import created
from scorekeeper.events.models import Event
from scorekeeper.events.writes import founding
from scorekeeper.formats.decoding import decode
from scorekeeper.formats.events.files import read_new_event, read_played_event
from scorekeeper.formats.reader import MatchFile, read_file
from scorekeeper.imports import saving
from scorekeeper.imports.models import Import
from scorekeeper.imports.plans import plan_for_file, table_for
from scorekeeper.play import admission
from scorekeeper.play.bearers import founder_of
from scorekeeper.play.opening import client_of
from scorekeeper.server import jobs, limits
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Table
from scorekeeper.tables.refusals import Conflict, Missing
from scorekeeper.words import phrase


@jobs.long_job("POST")
@csrf_exempt
@require_POST
def create_event(request: HttpRequest) -> HttpResponse:
    """One address takes a new event's plan, or the file of one that has been played."""
    limits.FOUNDING.spend(client_of(request))
    table, writer = founder_of(request)
    admission.check_script(request)  # At a table that it has, too.
    if isinstance(written := decode(request.body), dict) and "event" in written:
        admission.check_room()
        return created(request, _imported(read_file(request.body), table, writer), is_at_new_table=not table)
    return created(request, founding.found(table, writer, read_new_event(written)), is_at_new_table=not table)


def _imported(file: MatchFile, table: Table | None, writer: Writer) -> Event:
    """If the table has the event already, the answer would give a scorer its organiser's token."""
    event, file = read_played_event(file)
    if table:
        saving.check_at_rest(table)
        if table.events.filter(key=event.key).exists():
            raise Conflict(phrase("This group has that event already."))
    plan = plan_for_file(table, file)
    record = Import(table=table or table_for(plan, file.table_name or event.plan.title, file.time_zone))
    if not (made := saving.event_of(saving.carry_out(plan, record, writer, event), event)):
        raise Missing(phrase("That event has been imported, and then deleted."))
    return made
