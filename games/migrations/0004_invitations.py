"""Adds downtime, gives invited players a row, and takes the row of removed players away."""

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
    dependencies = [("games", "0003_departures"), ("events", "0001_initial")]

    operations = [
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
        migrations.RunPython(update_members),
    ]
