from typing import Any

from django.db import migrations, models

from scorekeeper.tables.tokens import new_token


def fill_in(apps: Any, schema_editor: Any) -> None:
    Card, Entrant, Fixture, Scan = (
        apps.get_model("events", each) for each in ("Card", "Entrant", "Fixture", "Scan")
    )
    Fixture.objects.update(position=models.F("card_table"))
    entrants = [Entrant(pk=pk, token=new_token()) for pk in Entrant.objects.values_list("pk", flat=True)]
    Entrant.objects.bulk_update(entrants, ["token"], batch_size=200)
    for to_event, to_table in (
        ("fixture__round__event", "fixture__card_table"),
        ("former__event", "former__card_table"),
    ):
        scanned = Scan.objects.filter(**{f"{to_event}__isnull": False}).values_list(to_event, to_table)
        for event, number in set(scanned):
            token = (
                Card.objects.filter(event=event, card_table=number).values_list("token", flat=True).first()
            )
            Scan.objects.filter(**{to_event: event, to_table: number}).update(token=token or "")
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
