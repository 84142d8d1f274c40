from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from scorekeeper.tables.tokens import new_token


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias  # A restore migrates its copy of the backup.
    cards, entrants, fixtures, scans = (
        apps.get_model("events", name)._base_manager.using(alias)
        for name in ("Card", "Entrant", "Fixture", "Scan")
    )
    fixtures.update(position=models.F("card_table"))
    for pk in list(entrants.values_list("pk", flat=True)):
        entrants.filter(pk=pk).update(token=new_token())
    for kind, to_event in (("fixture", "fixture__round__event"), ("former", "former__event")):
        to_table = f"{kind}__card_table"
        for event, number in set(scans.exclude(**{kind: None}).values_list(to_event, to_table)):
            for token in cards.filter(event=event, card_table=number).values_list("token", flat=True):
                scans.filter(**{to_event: event, to_table: number}).update(token=token)
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()  # It alters no table that has checks pending.


class Migration(migrations.Migration):
    dependencies = [("events", "0005_receipts")]
    operations = [
        migrations.AddField("event", "due_at", models.DateTimeField(null=True)),
        migrations.AddField("entrant", "is_paused", models.BooleanField(default=False)),
        migrations.AddField("entrant", "queued_at", models.FloatField(default=0)),
        migrations.AddField("entrant", "token", models.CharField(max_length=64, default="")),
        migrations.AddField("entrant", "is_here", models.BooleanField(default=False)),
        migrations.AddField("entrant", "has_paid", models.BooleanField(default=False)),
        migrations.AddField("entrant", "note", models.TextField(default="", blank=True)),
        migrations.AddField("round", "groups", models.JSONField(default=list)),
        migrations.AddField("round", "is_closed", models.BooleanField(default=False)),
        migrations.AddField(
            "fixture", "position", models.PositiveIntegerField(default=0), preserve_default=False
        ),
        migrations.AlterField("fixture", "card_table", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("fixture", "turn", models.PositiveIntegerField(default=0)),
        migrations.AddField("fixture", "ended_at", models.FloatField(null=True)),
        migrations.AddField("fixture", "has_own_clock", models.BooleanField(default=False)),
        migrations.AddField("fixture", "day", models.DateField(null=True)),
        migrations.AlterField("formerfixture", "card_table", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("formerfixture", "meeting", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("formerfixture", "is_dropped", models.BooleanField(default=False)),
        migrations.AddField(
            "scan", "token", models.CharField(max_length=64, default=""), preserve_default=False
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
        migrations.AlterField(
            "entrant", "token", models.CharField(max_length=64, unique=True, default=new_token)
        ),
    ]
