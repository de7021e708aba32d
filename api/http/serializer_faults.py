"""The errors of a DRF serializer, in the same words and codes as those of a shape."""

from collections.abc import Iterator
from typing import Any

from rest_framework import exceptions, serializers

from games.engine import faults
from games.engine.faults import Fault, path_of

TYPES = {
    serializers.IntegerField: "integer",
    serializers.FloatField: "number",
    serializers.DecimalField: "number",
    serializers.BooleanField: "boolean",
    serializers.CharField: "string",
    serializers.UUIDField: "uuid",
    serializers.DateTimeField: "date-time",
    serializers.DateField: "date",
    serializers.ListField: "array",
    serializers.ListSerializer: "array",
    serializers.DictField: "object",
}


def faults_of(error: exceptions.ValidationError) -> list[Fault]:
    return list(_walk(error.detail, getattr(error.detail, "serializer", None), "")) or [Fault("")]


def _walk(detail: Any, field: Any, path: str) -> Iterator[Fault]:
    """`field` is the serializer or the field that `detail` is about, or None if that is not known."""
    if isinstance(detail, str):
        yield _fault(detail, field, path)
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        if key == "non_field_errors" or (isinstance(detail, list) and isinstance(inner, str)):
            yield from _walk(inner, field, path)
        else:
            child = getattr(field, "fields", {}).get(key, getattr(field, "child", None))
            yield from _walk(inner, child, path_of(path, key))


def _fault(detail: Any, field: Any, path: str) -> Fault:
    template = getattr(field, "error_messages", {}).get(detail.code)
    # A validator's own message has the code `invalid` too, so only the text tells them apart.
    if template is None or not detail.startswith(str(template).partition("{")[0]):
        return faults.in_own_words(path, str(detail))
    unit = "item" if hasattr(field, "child") else "character"
    match detail.code:
        case "required" | "null":
            return faults.required(path)
        case "blank" | "empty":
            return faults.too_short(path, 1, unit)
        case "min_length":
            return faults.too_short(path, field.min_length, unit)
        case "max_length":
            return faults.too_long(path, field.max_length, unit)
        case "min_value":
            return faults.out_of_range(path, "greater_than_equal", field.min_value)
        case "max_value":
            return faults.out_of_range(path, "less_than_equal", field.max_value)
        case "invalid_choice":
            return faults.not_allowed(path, list(field.choices))
        case "invalid" | "not_a_list" | "not_a_dict" if type(field) in TYPES:
            return faults.wrong_type(path, TYPES[type(field)])
    return Fault(path)
