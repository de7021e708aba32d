"""Says what is wrong with a field in a player's words, in place of a validator's text."""

import ast
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

# `Fault.sentence` replaces these words with the field's name.
SUBJECT = "This field"
NOT_VALID = f"{SUBJECT} is not valid."

# By JSON type, or by format: what to call it, and the errors of pydantic that ask for it.
TYPES = {
    "integer": ("a whole number", r"int_(type|parsing|parsing_size|from_float)"),
    "number": ("a number", r"(float|decimal)_(type|parsing)|finite_number"),
    "boolean": ("true or false", r"bool_.+"),
    "string": ("text", r"string_(type|unicode)|bytes_type"),
    "array": ("a list", r"(list|tuple|set|frozen_set|iterable)_type"),
    "object": ("an object with named fields", r"(dict|mapping|model|model_attributes|dataclass)_type"),
    "null": ("null", r"none_required"),
    "uuid": ("an id, as the server gave it", r"uuid_.+"),
    "date-time": ("a time, such as 2026-03-01T14:30:00Z", r"datetime_(type|.*parsing)"),
    "date": ("a date, such as 2026-03-01", r"date_(type|.*parsing)"),
}
# By error of pydantic: the key of the limit in its context, and the code, the fact and the words for it.
BOUNDS = {
    "greater_than_equal": ("ge", "too_small", "min", "{} or more"),
    "less_than_equal": ("le", "too_big", "max", "{} or less"),
    "greater_than": ("gt", "too_small", "above", "more than {}"),
    "less_than": ("lt", "too_big", "below", "less than {}"),
}
# pydantic gives the allowed values only as one text, such as "'a', 'b' or 3".
LITERAL = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+|True|False|None""")


class Fault(NamedTuple):
    """An error in one field. `field` is its path, as in `options.win`, or empty for the whole."""

    field: str
    message: str = NOT_VALID
    code: str = "invalid_value"
    facts: Mapping[str, object] = {}

    @property
    def sentence(self) -> str:
        """The message with the field's name, for a reader who does not see it beside the field."""
        name = _name(self.field)
        if self.message.startswith(SUBJECT):
            return (name or "The request") + self.message.removeprefix(SUBJECT)
        return f"{name} is not valid. {self.message}" if name else self.message


def path_of(*parts: str | int) -> str:
    return ".".join(str(part)[:100] for part in parts if part != "")


def faults_in(error: ValidationError, within: str = "") -> list[Fault]:
    found = error.errors(include_input=False)
    # pydantic counts only a list's valid items, so one wrong item can make it seem too short as well.
    parents = {each["loc"][:-1] for each in found if each["loc"]}
    real = (each for each in found if not (each["type"] == "too_short" and each["loc"] in parents))
    return [_fault(path_of(within, *each["loc"]), each) for each in real]


def required(field: str) -> Fault:
    return Fault(field, f"{SUBJECT} is required.", "required")


def wrong_type(field: str, expected: str) -> Fault:
    return Fault(field, f"{SUBJECT} must be {TYPES[expected][0]}.", "wrong_type", {"expected": expected})


def out_of_range(field: str, bound: str, limit: object) -> Fault:
    """`bound` is a key of BOUNDS."""
    _, code, fact, words = BOUNDS[bound]
    limit = limit if isinstance(limit, int | float) else str(limit)
    shown = limit if isinstance(limit, str) else f"{limit:,}"
    return Fault(field, f"{SUBJECT} must be {words.format(shown)}.", code, {fact: limit})


def too_short(field: str, limit: int, unit: str = "character") -> Fault:
    return Fault(field, f"{SUBJECT} needs at least {_count(limit, unit)}.", "too_short", {"min": limit})


def too_long(field: str, limit: int, unit: str = "character") -> Fault:
    return Fault(field, f"{SUBJECT} can have at most {_count(limit, unit)}.", "too_long", {"max": limit})


def not_allowed(field: str, allowed: list[Any]) -> Fault:
    *others, last = map(str, allowed or ["left out"])
    listed = f"{', '.join(others)} or {last}" if others else last
    return Fault(field, f"{SUBJECT} must be {listed}.", "not_allowed", {"allowed": allowed})


def in_own_words(field: str, text: str) -> Fault:
    """A validator's own message is kept if it is a sentence. Python's and the libraries' have no period."""
    return Fault(field, text) if text.endswith(".") and not text[0].islower() else Fault(field)


def _fault(field: str, error: ErrorDetails) -> Fault:
    kind, context = error["type"], error.get("ctx", {})
    # Only a PydanticCustomError has no page in pydantic's manual.
    if "url" not in error:
        return in_own_words(field, error["msg"])._replace(code=kind, facts=context)
    if kind in BOUNDS:
        return out_of_range(field, kind, context[BOUNDS[kind][0]])
    # Text that is trimmed first is measured as a "Value".
    unit = "character" if context.get("field_type", "Value") == "Value" else "item"
    match kind:
        case "missing":
            return required(field)
        case "extra_forbidden":
            return Fault(field, f"{SUBJECT} is unknown. Leave it out.", "unknown_field")
        case "too_short" | "string_too_short":
            return too_short(field, context["min_length"], unit)
        case "too_long" | "string_too_long":
            return too_long(field, context["max_length"], unit)
        case "literal_error" | "enum":
            return not_allowed(field, _values(context["expected"]))
        case "union_tag_invalid":
            return not_allowed(_tag(field, context), _values(context["expected_tags"]))
        case "union_tag_not_found":
            return required(_tag(field, context))
        case "string_pattern_mismatch":
            message = f"{SUBJECT} is not written in the right form."
            return Fault(field, message, "wrong_form", {"pattern": context["pattern"]})
        case "value_error" | "assertion_error":
            return in_own_words(field, str(context["error"]))
    expected = next((name for name, (_, errors) in TYPES.items() if re.fullmatch(errors, kind)), None)
    return wrong_type(field, expected) if expected else Fault(field)


def _values(listed: str) -> list[Any]:
    return [ast.literal_eval(each) for each in LITERAL.findall(listed)]


def _tag(field: str, context: Mapping[str, Any]) -> str:
    """The path of a union's tag. A union that finds its tag with a function has no field for it."""
    return path_of(field, *_values(context["discriminator"])[:1])


def _count(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'' if number == 1 else 's'}"


def _name(field: str) -> str:
    """`pay.cyan` is `“Cyan” in “pay”`, and `path.0` is `Item 1 in “path”`."""
    parts = [part.replace("_", " ") for part in field.split(".") if part not in ("", "[key]")][-2:]
    if not parts:
        return ""
    *parents, last = parts
    name = f"Item {int(last) + 1}" if last.isdecimal() else f"“{last[0].upper()}{last[1:]}”"
    if not parents:
        return name
    return f"{name} in item {int(parents[0]) + 1}" if parents[0].isdecimal() else f"{name} in “{parents[0]}”"
