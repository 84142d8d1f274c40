from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0015_seasons_and_imports_move_out"),
    ]

    operations = [
        migrations.CreateModel(
            name="PhoneMove",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                ("old_device", models.CharField(max_length=64)),
                ("new_device", models.CharField(db_index=True, max_length=64)),
                ("new_label", models.CharField(max_length=80)),
                ("remembered", models.JSONField(null=True)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
    ]
