from django.db import migrations, models

import events.fields


class Migration(migrations.Migration):
    dependencies = [("games", "0008_results")]

    operations = [
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match", "version", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("match", events.fields.IdField()),
                ("version", models.IntegerField()),
                ("snapshot", models.BinaryField()),
                ("stamp", models.TextField()),
            ],
        ),
    ]
