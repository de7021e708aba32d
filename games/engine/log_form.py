"""Converts shapes to the JSON that the log holds, and back."""

from collections.abc import Callable, Collection
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, ForwardRef, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, PlainValidator, TypeAdapter, create_model

from events.chain import Json, canonical
from games.engine.shapes import Event, is_added

Model = TypeVar("Model", bound=BaseModel)


def dump(shape: BaseModel) -> Json:
    """The shape as JSON, without the `Added` fields that have their default."""
    # Every event of every move is dumped, and nearly all have nothing to drop.
    to_python, may_hold_added = _serializer(type(shape))
    dumped: Json = to_python(shape, mode="json")
    if may_hold_added or (dumped.get("sealed") and _may_hold_added(vars(shape)["sealed"].__class__)):
        drop_added_defaults(shape, dumped)
    return dumped


@cache
def _serializer(shape: type[BaseModel]) -> tuple[Callable[..., Any], bool]:
    """The serializer, which is faster than `model_dump`, and whether the shape may hold `Added` fields."""
    return TypeAdapter(shape).serializer.to_python, _may_hold_added(shape)


@cache
def _may_hold_added(shape: type) -> bool:
    """Ignores an event's `sealed`, which is declared as Any. `dump` checks the class of its value."""
    if not issubclass(shape, BaseModel):
        return False
    ignored = {"sealed"} if issubclass(shape, Event) else set()
    return bool(_added_defaults(shape) or set(_nesting_fields(shape)) - ignored)


def drop_added_defaults(value: object, dumped: object) -> None:
    """Remove from `dumped`, the JSON of `value`, each `Added` field that has its default, at any depth."""
    if isinstance(dumped, dict) and isinstance(value, BaseModel):
        for name, default in _added_defaults(type(value)):
            if getattr(value, name) == default:
                dumped.pop(name, None)
        for name in _nesting_fields(type(value)):
            if dumped.get(name):
                drop_added_defaults(getattr(value, name), dumped[name])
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


@cache
def _nesting_fields(shape: type[BaseModel]) -> list[str]:
    """The fields whose values may have `Added` fields of their own."""
    return [name for name, field in shape.model_fields.items() if not _is_plain(field.annotation, (shape,))]


def _is_plain(annotation: Any, outer: tuple[object, ...]) -> bool:
    """True only if no value of this type can have an `Added` field. `outer` ends a recursive type."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal or annotation in (str, int, bool, NoneType, ...):
        return True
    if origin is Annotated:
        return _is_plain(arguments[0], outer)
    if origin is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation not in outer and all(
            not is_added(field) and _is_plain(field.annotation, (*outer, annotation))
            for field in annotation.model_fields.values()
        )
    is_container = origin in (tuple, list, dict, frozenset, Union, UnionType) and bool(arguments)
    return is_container and all(_is_plain(argument, outer) for argument in arguments)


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
