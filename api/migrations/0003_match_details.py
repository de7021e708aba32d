from django.db import migrations, models

import events.fields


class Migration(migrations.Migration):
    dependencies = [
        ("api", "0002_chat_receipts"),
    ]

    operations = [
        migrations.CreateModel(
            name="MatchDetails",
            fields=[
                ("match", events.fields.IdField(primary_key=True, serialize=False)),
                ("title", models.TextField(blank=True)),
                ("description", models.TextField(blank=True)),
                ("is_published", models.BooleanField(default=False)),
                ("agreed", models.TextField(blank=True)),
                ("withdrawn", models.TextField(blank=True)),
                ("revision", models.IntegerField(default=0)),
            ],
            options={
                "verbose_name_plural": "match details",
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_published", True)), fields=["match"], name="details_published"
                    )
                ],
            },
        ),
    ]
