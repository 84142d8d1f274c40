from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0018_tables_that_expire")]
    operations = [migrations.AddField("grant", "is_named", models.BooleanField(default=False))]
