"""Converts shapes to the JSON that the log holds, and back."""

from collections.abc import Collection
from functools import cache, partial
from types import UnionType
from typing import Annotated, Any, ForwardRef, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, PlainValidator, create_model

from events.chain import Json, canonical
from games.engine.shapes import is_added

Model = TypeVar("Model", bound=BaseModel)


def dump(shape: BaseModel) -> Json:
    """The shape as JSON, without the `Added` fields that have their default."""
    dumped = shape.model_dump(mode="json")
    drop_added_defaults(shape, dumped)
    return dumped


def drop_added_defaults(value: object, dumped: object) -> None:
    """Remove from `dumped`, the JSON of `value`, each `Added` field that has its default, at any depth."""
    if isinstance(dumped, dict) and isinstance(value, BaseModel):
        for name, default in _added_defaults(type(value)):
            if getattr(value, name) == default:
                dumped.pop(name, None)
        for name, part in dumped.items():
            if type(part) in (dict, list):
                drop_added_defaults(getattr(value, name, None), part)
    elif isinstance(dumped, dict) and isinstance(value, dict):
        drop_added_defaults(value.values(), list(dumped.values()))
    elif isinstance(dumped, list) and isinstance(value, Collection):
        for item, part in zip(value, dumped, strict=False):
            if type(part) in (dict, list):
                drop_added_defaults(item, part)


@cache
def _added_defaults(shape: type[BaseModel]) -> list[tuple[str, object]]:
    fields = shape.model_fields.items()
    return [(name, field.get_default(call_default_factory=True)) for name, field in fields if is_added(field)]


def load(shape: type[Model], stored: object) -> Model:
    """Build a shape from stored JSON, even if a constraint or a validator now rejects that JSON.

    Raises ValidationError if a field is unknown, is missing and has no default, or has the wrong type.
    """
    try:
        # Nearly all stored values pass, and pydantic's validator is the fastest way to build them.
        return shape.model_validate(stored)
    except Exception:  # A validator may raise any exception, such as a Refusal.
        fields = _types_only(shape).model_validate_json(canonical(stored), strict=True)
        return shape.model_construct(**{name: getattr(fields, name) for name in fields.model_fields_set})


@cache
def _types_only(shape: type[BaseModel]) -> type[BaseModel]:
    """A model with the same fields and types as `shape`, but with no constraints, validators or defaults."""
    fields: dict[str, Any] = {
        name: (_unconstrained(field.annotation), ... if field.is_required() else None)
        for name, field in shape.model_fields.items()
    }
    return create_model(shape.__name__, __config__=ConfigDict(extra="forbid"), **fields)


def _unconstrained(annotation: Any, aliases: tuple[object, ...] = ()) -> Any:
    """`aliases` holds the type aliases that are being expanded, so that a recursive alias ends."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, str | ForwardRef) or annotation in aliases:
        return Any
    if origin is Annotated:
        return _unconstrained(arguments[0], aliases)
    if origin is None and hasattr(annotation, "__value__"):
        return _unconstrained(annotation.__value__, (*aliases, annotation))
    if origin is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return Annotated[Any, PlainValidator(partial(load, annotation))]
    if origin is Literal or not arguments:
        return annotation
    generic: Any = Union if origin is UnionType else origin
    return generic[tuple(_unconstrained(argument, aliases) for argument in arguments)]
