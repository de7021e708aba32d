"""Adds the tables of release 1.1.0, and moves the idempotency keys of chat messages to the receipts."""

from itertools import islice
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import events.fields


def copy_to_receipts(apps: Any, schema_editor: Any) -> None:
    receipt = apps.get_model("events", "Receipt")
    messages = apps.get_model("api", "Message").objects.exclude(key="")
    rows = messages.values_list("key", "request", "match", "number").iterator()
    while batch := list(islice(rows, 1000)):
        receipt.objects.bulk_create(
            receipt(
                id=bytes.fromhex(key),
                fingerprint=bytes.fromhex(request),
                match=match,
                after_version=number - 1,
                last_version=number,
            )
            for key, request, match, number in batch
        )


class Migration(migrations.Migration):
    dependencies = [("api", "0001_initial"), ("events", "0001_initial")]

    operations = [
        migrations.RunPython(copy_to_receipts),
        migrations.RemoveField(model_name="message", name="request"),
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
                ("changed_at", models.DateTimeField(db_index=True, null=True)),
                ("description_author", events.fields.IdField(db_index=True, null=True)),
                ("title_author", events.fields.IdField(db_index=True, null=True)),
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
        migrations.CreateModel(
            name="Admission",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="api.player",
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("note", models.TextField(blank=True)),
                ("uses", models.IntegerField()),
                ("used", models.IntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MailCount",
            fields=[
                ("expires_at", models.DateTimeField(db_index=True)),
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("mails", models.JSONField(default=list)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="NoticeCursor",
            fields=[
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("swept_to", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="UsedChallenge",
            fields=[
                ("expires_at", models.DateTimeField(db_index=True)),
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="player",
            name="is_banned",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="token",
            name="last_used_on",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="message",
            name="created_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.CreateModel(
            name="DeviceCode",
            fields=[
                ("expires_at", models.DateTimeField(db_index=True)),
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="api.player"
                    ),
                ),
                (
                    "token",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="api.token",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PushSubscription",
            fields=[
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("endpoint", models.TextField(unique=True)),
                ("p256dh", models.TextField()),
                ("auth", models.TextField()),
                ("site_host", models.TextField(default="localhost")),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="push_subscriptions",
                        to="api.player",
                    ),
                ),
                (
                    "token",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="push_subscriptions",
                        to="api.token",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("kind", models.TextField()),
                ("match", events.fields.IdField(null=True)),
                ("message", events.fields.IdField(null=True)),
                ("version", models.IntegerField(null=True)),
                ("copy", models.TextField(blank=True)),
                ("comment", models.TextField(blank=True)),
                ("author_name", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="api.player",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="api.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SignInMethod",
            fields=[
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("method", models.TextField()),
                ("identifier", models.TextField()),
                ("label", models.TextField()),
                ("data", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("last_used_on", models.DateField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_in_methods",
                        to="api.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MailedCode",
            fields=[
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("scope", models.CharField(db_index=True, max_length=64)),
                ("tries", models.SmallIntegerField(default=0)),
                ("address", models.TextField(blank=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mailed_codes",
                        to="api.player",
                    ),
                ),
                (
                    "method",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mailed_codes",
                        to="api.signinmethod",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StaffAct",
            fields=[
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("staff", events.fields.IdField(null=True)),
                ("act", models.TextField()),
                ("reason", models.TextField()),
                ("match", events.fields.IdField(db_index=True, null=True)),
                ("detail", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="api.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="api.player"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="blocks", to="api.player"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "blocked"), name="one_block")],
            },
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("match", events.fields.IdField()),
                ("watched_at", models.DateTimeField(null=True)),
                ("acted_at", models.DateTimeField(null=True)),
                ("revision", models.IntegerField(default=0)),
                ("told", models.JSONField(default=dict)),
                ("sent_at", models.JSONField(default=dict)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookmarks",
                        to="api.player",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "match"), name="one_bookmark")],
            },
        ),
        migrations.CreateModel(
            name="Mute",
            fields=[
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("match", events.fields.IdField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mutes",
                        to="api.player",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "match"), name="one_mute")],
            },
        ),
        migrations.CreateModel(
            name="NoticeChoice",
            fields=[
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("channel", models.TextField()),
                ("kind", models.TextField()),
                ("is_wanted", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notice_choices",
                        to="api.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "channel", "kind"), name="one_choice")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="signinmethod",
            constraint=models.UniqueConstraint(fields=("method", "identifier"), name="sign_in_identifier"),
        ),
        migrations.CreateModel(
            name="SigningKey",
            fields=[
                ("kid", models.TextField(primary_key=True, serialize=False)),
                ("x", models.TextField()),
                ("generation", models.IntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    events.fields.IdField(default=events.fields.new_id, primary_key=True, serialize=False),
                ),
                ("match", events.fields.IdField(db_index=True)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("key", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="shares", to="api.player"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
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
