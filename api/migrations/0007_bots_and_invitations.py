import django.utils.timezone
from django.db import migrations, models

import events.fields


class Migration(migrations.Migration):
    dependencies = [("api", "0006_shares")]

    operations = [
        migrations.AddField(model_name="player", name="is_bot", field=models.BooleanField(db_default=False)),
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match", "player", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("match", events.fields.IdField()),
                ("player", models.ForeignKey("api.player", models.CASCADE, related_name="+")),
                ("inviter", models.ForeignKey("api.player", models.CASCADE, related_name="+")),
                ("status", models.TextField(default="open")),
                ("has_declined", models.BooleanField(default=False)),
                ("joined_version", models.IntegerField(null=True)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
    ]
