from typing import TYPE_CHECKING, Any
from uuid import uuid4

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

if TYPE_CHECKING:
    StringField = models.Field[Any, Any]
else:
    StringField = models.Field


def new_id() -> str:
    return str(uuid4())


class IdField(StringField):
    """A UUID that is the same string in Python, in a log and in hand-written SQL, on either database."""

    empty_strings_allowed = False

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "uuid" if connection.vendor == "postgresql" else "char(36)"

    def from_db_value(self, value: object, *_: Any) -> str | None:
        return None if value is None else str(value)
