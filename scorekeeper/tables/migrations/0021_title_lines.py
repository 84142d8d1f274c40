from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0020_facts_for_words")]
    operations = [migrations.AddField("storedmatch", "title_line", models.TextField(default=""))]
