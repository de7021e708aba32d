"""Adds the tables of release 1.1.0, gives invited players a row, and deletes the rows of removed players."""

import json
from typing import Any

from django.db import migrations, models

import events.fields


def roles_in(log: Any) -> tuple[set[str], set[str]]:
    """The players whom a log of engine 1 still invites, and those whom it has removed during play."""
    seats: list[str | None] = []
    invited: set[str] = set()
    removed: set[str] = set()
    for entry in map(json.loads, log.values_list("entry", flat=True).iterator()):
        kind, data = entry["type"], entry["data"]
        if kind == "match_created":
            invited = set(data["invited"])
        elif kind == "seat_taken":
            seats.append(data["player"])
        elif kind == "seat_vacated":
            del seats[entry["seat"]]
            invited -= {data["player"]} if data["removed"] else set()
        elif kind == "seat_resigned" and data["reason"] == "removed":
            removed.add(str(seats[entry["seat"]]))
    return invited, removed


def update_members(apps: Any, schema_editor: Any) -> None:
    members, stored = apps.get_model("games", "Member").objects, apps.get_model("events", "StoredEvent")
    lobbies = set(
        apps.get_model("games", "Match").objects.filter(status="lobby").values_list("id", flat=True)
    )
    with_leavers = members.filter(has_resigned=True).values("match")
    removals = stored.objects.filter(match__in=with_leavers, entry__contains='"reason":"removed"')
    for match in lobbies | set(removals.values_list("match", flat=True)):
        invited, removed = roles_in(stored.objects.filter(match=match).order_by("version"))
        members.filter(match=match, player__in=removed).delete()
        for player in invited if match in lobbies else ():
            members.get_or_create(
                match=match, player=player, defaults={"has_resigned": False, "is_invited": True}
            )


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("events", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="failed_version",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="failures",
            field=models.IntegerField(null=True),
        ),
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
        migrations.CreateModel(
            name="Downtime",
            fields=[
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("role", models.TextField()),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(db_index=True, null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at__isnull", True)), fields=("role",), name="one_heartbeat"
                    )
                ]
            },
        ),
        migrations.AddField(
            model_name="member", name="is_invited", field=models.BooleanField(db_default=False)
        ),
        migrations.AddField(
            model_name="card",
            name="earlier_texts",
            field=models.JSONField(db_default=[]),
        ),
        migrations.AddField(
            model_name="delivery",
            name="channel",
            field=models.TextField(db_default="webhook"),
        ),
        migrations.AddField(
            model_name="delivery",
            name="expires_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="delivery",
            name="is_urgent",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="delivery",
            name="player",
            field=events.fields.IdField(db_index=True, null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["updated_at"], name="match_changed"),
        ),
        migrations.AddField(
            model_name="delivery",
            name="tag",
            field=models.TextField(db_default=""),
        ),
        migrations.AddField(
            model_name="delivery",
            name="host",
            field=models.TextField(db_default=""),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["channel", "is_urgent", "due_at"], name="delivery_next"),
        ),
        migrations.AddIndex(
            model_name="match", index=models.Index(fields=["created_at", "id"], name="match_created")
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("is_public", True)),
                fields=["created_at", "id"],
                name="match_public_created",
            ),
        ),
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
        migrations.RunPython(update_members),
    ]
