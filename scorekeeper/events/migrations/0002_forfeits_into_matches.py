from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from scorekeeper.formats.events.seats import in_seat_order, seats_of
from scorekeeper.formats.reader import read_match
from scorekeeper.rules.forfeits import with_forfeits_taken_in
from scorekeeper.rules.replay import replay
from scorekeeper.tables import summaries


def move(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias  # A restore migrates its copy of the backup.
    events, fixtures = (
        apps.get_model("events", name)._base_manager.using(alias) for name in ("Event", "Fixture")
    )
    for event in list(events.all()):
        players = dict(event.entrants.values_list("pk", "players"))
        for fixture in list(fixtures.filter(round__event=event).select_related("match")):
            stored, match = fixture.match, read_match(fixture.match.record)
            if (sides := in_seat_order(fixture.sides, players, match)) != fixture.sides:
                fixtures.filter(pk=fixture.pk).update(sides=sides)
            if seats := seats_of(fixture.forfeited, sides, match):
                summaries.record(stored, replay(with_forfeits_taken_in(match, seats)))
                stored.version += 1
                stored.save(update_fields=["record", "status", "summary", "version"])


class Migration(migrations.Migration):
    dependencies = [("events", "0001_initial"), ("tables", "0013_place_finished_matches")]
    operations = [migrations.RunPython(move, migrations.RunPython.noop)]
