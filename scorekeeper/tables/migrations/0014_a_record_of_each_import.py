from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def give_up_unfinished(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Taking an import back removes its matches, and puts each `Displaced` record in its match's place.

    So one that was not whole goes, and one that was whole gets the copies that it still had to put in.
    """
    imports, matches, displaced = (
        apps.get_model("tables", name)._base_manager.using(schema_editor.connection.alias)
        for name in ("Import", "StoredMatch", "Displaced")
    )
    displaced.filter(within__is_whole=False).delete()
    for pk in imports.values_list("pk", flat=True):
        matches.filter(staged__within=pk).update(came_with=pk)
    imports.update(state="given up")
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table that has checks pending.


def came_with(model: str, related_name: str) -> migrations.AddField:
    return migrations.AddField(
        model,
        "came_with",
        models.ForeignKey("tables.import", models.SET_NULL, null=True, related_name=related_name),
    )


STATES = [("under way", "Under Way"), ("whole", "Whole"), ("given up", "Given Up")]
OF_AN_IMPORT: "dict[str, models.Field[object, object]]" = {
    "state": models.CharField(max_length=10, choices=STATES, default="under way", db_index=True),
    "at": models.DateTimeField(default=timezone.now),
    "grant": models.ForeignKey("tables.grant", models.SET_NULL, null=True, related_name="imports"),
    "write_id": models.CharField(max_length=64, default="", db_index=True),
    "made_table": models.BooleanField(default=False),
    "file_name": models.CharField(max_length=80, default=""),
    "added": models.PositiveIntegerField(default=0),
    "updated": models.PositiveIntegerField(default=0),
    "header": models.CharField(max_length=64, default=""),
    "answers": models.JSONField(default=dict),
    "rows": models.JSONField(default=dict),
}


class Migration(migrations.Migration):
    dependencies = [("tables", "0013_place_finished_matches")]
    operations = [
        *(migrations.AddField("import", name, field) for name, field in OF_AN_IMPORT.items()),
        migrations.AddField("player", "former_names", models.JSONField(default=list)),
        came_with("storedmatch", "matches"),
        came_with("season", "seasons"),
        came_with("ruleset", "rule_sets"),
        migrations.RenameModel("Replacement", "Displaced"),
        *(
            migrations.AlterField(
                "displaced", name, models.ForeignKey(model, models.CASCADE, related_name="displaced")
            )
            for name, model in (("within", "tables.import"), ("match", "tables.storedmatch"))
        ),
        migrations.AddField("displaced", "was_deleted", models.BooleanField(default=False)),
        migrations.AddField("displaced", "people_after", models.JSONField(default=list)),
        migrations.RunPython(give_up_unfinished, migrations.RunPython.noop),
        migrations.DeleteModel("Staged"),
        migrations.RemoveField("import", "is_given_up"),
        migrations.RemoveField("import", "is_whole"),
    ]
