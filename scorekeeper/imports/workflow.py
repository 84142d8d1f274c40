"""From a posted file to its preview or, once that is confirmed and asks nothing more, into the table.

The file is sent for each preview and to confirm, so nothing is held between requests.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper.events.models import Event
from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.events.files import read_played_event
from scorekeeper.formats.file_kinds import FileKind
from scorekeeper.formats.group import Group, read_group
from scorekeeper.formats.identity import carries_on, differences
from scorekeeper.formats.reader import MOST_HANDS_IN_A_FILE, MatchFile, read_file, time_zones
from scorekeeper.imports import groups, plans, saving
from scorekeeper.imports.copies import Comparison, CopyChoices, in_brief
from scorekeeper.imports.forms import ImportForm
from scorekeeper.imports.models import Import
from scorekeeper.imports.plans import Copies, Keep, Plan
from scorekeeper.imports.sheets.preview import SheetPreview
from scorekeeper.imports.sheets.reading import SheetReading
from scorekeeper.play import admission
from scorekeeper.rules.ending import PLAYING
from scorekeeper.rules.errors import RuleError
from scorekeeper.server import jobs
from scorekeeper.tables.access import Writer
from scorekeeper.tables.models import Table
from scorekeeper.tables.reads import history
from scorekeeper.words import Phrase, phrase

PREVIEWED = 10
HANDS_CHECKED_FIRST = 10_000
MOST_SOUGHT = 10_000

Preview = dict[str, object]  # As templates/imports/page.html shows it.


class Upload(NamedTuple):
    form: ImportForm  # A valid one.
    answers: Mapping[str, str]  # All that was posted with it.
    table: Table | None  # None to make one.
    writer: Writer
    check_invitation: Callable[[], None]  # Before it makes a table or an event.

    @property
    def is_confirmed(self) -> bool:
        """A script may confirm unseen. A person confirms one file."""
        fingerprint = self.form.fingerprint
        return "confirm" in self.answers and self.answers.get("previewed", fingerprint) == fingerprint


class Imported(NamedTuple):
    record: Import
    group: Group
    event: Event | None = None
    remarks: Sequence[Phrase] = ()  # What a preview would have said, where there was none.


def preview_or_import(upload: Upload) -> Preview | Imported:
    if upload.table:
        saving.check_at_rest(upload.table)
    else:
        upload.check_invitation()
    admission.check_room()
    return _match_file(upload) if upload.form.kind is FileKind.MATCH_FILE else _spreadsheet(upload)


def _spreadsheet(upload: Upload) -> Preview | Imported:
    form, answers, table, writer, _ = upload
    zone = table.time_zone if table else time_zones().get(answers.get("time_zone", "").lower(), "UTC")
    own = Table.objects.filter(pk=table.pk) if table else history.tables_of(writer.device)
    sheet = SheetReading(table, own, form, answers, ZoneInfo(zone))
    preview = None
    if (reading := sheet.reading) and reading.is_read:
        preview = SheetPreview(sheet, reading, answers)
        if upload.is_confirmed and preview.may_go_ahead and (table or preview.has_work):
            plan = preview.settled(record := Import(file_name=form.file_name))
            record.table = table or plans.table_for(plan, time_zone=zone)
            remarks = () if "previewed" in answers else reading.remarks
            return Imported(saving.carry_out(plan, record, writer), plan.group, remarks=remarks)
    return {
        "opened": sheet,
        "sheet": preview,
        "own_table": None if table else sheet.seen_before and sheet.seen_before.table,
        "zone": zone,
    }


def _match_file(upload: Upload) -> Preview | Imported:
    read = partial(read_file, upload.form.content, pace=partial(jobs.paced, doing=phrase("Reading")))
    # A long file's preview need not wait for every hand to be scored.
    file = read(hands_checked=MOST_HANDS_IN_A_FILE if upload.is_confirmed else HANDS_CHECKED_FIRST)
    if not (file.matches or file.event or read_group(file.group)):
        raise FormatError(phrase("There are no matches in that file."))
    try:
        return _matches(upload, file)
    except RuleError:
        read()  # Only the reader can say which of the file's matches it was.
        raise


def _matches(upload: Upload, file: MatchFile) -> Preview | Imported:
    form, answers, table, writer, _ = upload
    event, file = read_played_event(file) if file.event else (None, file)
    is_new = event and not (table and table.events.filter(key=event.key).exists())
    if is_new:
        upload.check_invitation()
    plan = plans.plan_for_file(table, file)
    copies = CopyChoices(answers, list(map(_compared, plan.differing)))
    if upload.is_confirmed and copies.is_complete:
        plan = plans.as_chosen(plan, copies.chosen, table)
        name = file.table_name or (event.plan.title if event else "")
        record = Import(table=table or plans.table_for(plan, name, file.time_zone), file_name=form.file_name)
        record = saving.carry_out(plan, record, writer, event)
        return Imported(record, plan.group, saving.event_of(record, event) if event else None)
    keys = [match.key or "" for match in plan.new[:MOST_SOUGHT]]
    return {
        "preview": _in_short(file, plan),
        "copies": copies,
        "event": is_new and event,
        "own_table": None if table else history.table_with_any(writer.device, keys),
        "zone": table.time_zone if table else file.time_zone or "UTC",
    }


def _in_short(file: MatchFile, plan: Plan) -> dict[str, object]:
    # Those that had been deleted come first, since they are the surprise.
    returning = [in_brief(each.filed) | {"was_deleted": True} for each in plan.deleted[:PREVIEWED]]
    arriving = len(plan.new) + len(plan.deleted)
    return {
        "new": arriving,
        "deleted": len(plan.deleted),
        "unchecked": file.unchecked,
        "group": groups.in_words(plan.group),
        "known": len(file.matches) - arriving - len(plan.differing),
        "more": max(0, arriving - PREVIEWED),
        "matches": returning
        + [in_brief(match) | {"was_deleted": False} for match in plan.new[: PREVIEWED - len(returning)]],
    }


def _compared(copies: Copies) -> Comparison:
    here = copies.stored.match()
    is_file_later = copies.stored.status == PLAYING and carries_on(here, copies.filed)
    return Comparison(copies, differences(here, copies.filed), Keep.FILES if is_file_later else Keep.TABLES)
