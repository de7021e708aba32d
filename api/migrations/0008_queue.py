import django.db.models.deletion
from django.db import migrations, models

import events.fields


class Migration(migrations.Migration):
    dependencies = [
        ("api", "0007_bots_and_invitations"),
    ]

    operations = [
        migrations.CreateModel(
            name="QueueEntry",
            fields=[
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("game", models.TextField()),
                ("seats", models.IntegerField()),
                ("rated", models.BooleanField()),
                ("allow_bots", models.BooleanField()),
                ("bots_after_seconds", models.IntegerField(null=True)),
                ("entropy", models.TextField(null=True)),
                ("rating", models.IntegerField()),
                ("created_at", models.DateTimeField()),
                ("seen_at", models.DateTimeField()),
                ("retry_at", models.DateTimeField(null=True)),
                ("match", events.fields.IdField(null=True)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="api.player"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("match__isnull", True)), fields=["seen_at"], name="queue_waiting"
                    )
                ],
            },
        ),
    ]
