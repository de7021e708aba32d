from django.db import migrations, models

import events.fields


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_failed_steps"),
    ]

    operations = [
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match", "player", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("match", events.fields.IdField()),
                ("player", events.fields.IdField()),
                ("due_at", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
