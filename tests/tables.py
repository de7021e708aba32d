"""Puts a row in every table, for the tests that a new table must not escape."""

from datetime import UTC, date, datetime

from django.apps import apps
from django.db import models

from config.backups.store import OUR_APPS
from events.fields import IdField, new_id

SAMPLES = {
    models.BinaryField: b"\x00\xff",
    models.BooleanField: True,
    models.DateTimeField: datetime(2031, 2, 3, 4, 5, 6, 7, tzinfo=UTC),
    models.DateField: date(2031, 2, 3),
    models.FloatField: 1512.3456,
    models.IntegerField: 7,
    models.JSONField: {"Zoë": [1, None, "🌈"]},
    models.CharField: "abcd",
    models.TextField: "Ωmega",
}
PLAYER_FIELDS = ("player", "author", "reporter", "title_author", "description_author")


def our_models():
    return [model for model in apps.get_models() if model._meta.app_label in OUR_APPS]


def names_a_player(model):
    return any(field.name in PLAYER_FIELDS for field in model._meta.concrete_fields)


def any_row(model, player):
    """A row of this table. If it is empty, a new one with every column set."""
    return model.objects.first() or model.objects.create(
        **{field.name: _value(field, player) for field in model._meta.concrete_fields}
    )


def _value(field, player):
    if field.is_relation:
        return any_row(field.related_model, player)
    if isinstance(field, IdField):
        return player if field.name in PLAYER_FIELDS else new_id()
    return next(value for kind, value in SAMPLES.items() if isinstance(field, kind))
