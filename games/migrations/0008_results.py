from django.db import migrations, models

import events.fields


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_search"),
    ]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match", "seat", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("match", events.fields.IdField()),
                ("seat", models.IntegerField()),
                ("player", events.fields.IdField(null=True)),
                ("game", models.TextField()),
                ("finished_at", models.DateTimeField()),
                ("result", models.TextField()),
                ("place", models.IntegerField()),
                ("is_fork", models.BooleanField()),
                ("is_queued", models.BooleanField()),
                ("is_rated", models.BooleanField()),
                ("is_pending", models.BooleanField(default=True)),
                ("is_in_standing", models.BooleanField(default=False)),
                ("rating_before", models.FloatField(null=True)),
                ("uncertainty_before", models.FloatField(null=True)),
                ("rating", models.FloatField(null=True)),
                ("uncertainty", models.FloatField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player", "game", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("player", events.fields.IdField()),
                ("game", models.TextField()),
                ("played", models.IntegerField(default=0)),
                ("won", models.IntegerField(default=0)),
                ("lost", models.IntegerField(default=0)),
                ("drawn", models.IntegerField(default=0)),
                ("left", models.IntegerField(default=0)),
                ("matches", models.IntegerField(default=0)),
                ("rating", models.FloatField(null=True)),
                ("uncertainty", models.FloatField(null=True)),
                ("opponents", models.TextField(default="")),
                ("is_listed", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="has_results",
            field=models.BooleanField(db_default=False, null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("has_results", False), ("status", "finished")),
                fields=["game", "rules"],
                name="match_without_results",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["player", "game", "is_rated", "finished_at", "match"], name="result_player"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("is_rated", True)),
                fields=["player", "finished_at", "match"],
                name="result_rated",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("is_pending", True)),
                fields=["game", "finished_at", "match"],
                name="result_pending",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                condition=models.Q(("is_listed", True)),
                fields=["game", "-rating", "player"],
                name="leaderboard",
            ),
        ),
    ]
