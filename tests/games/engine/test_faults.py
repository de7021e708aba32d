"""A field's error is a sentence with a code and facts, whatever pydantic calls it."""

import json
import re
from datetime import date
from typing import Annotated, Literal
from uuid import UUID

import pytest
from pydantic import AfterValidator, Field, StrictInt, TypeAdapter, ValidationError
from pydantic_core import PydanticCustomError
from pydantic_core._pydantic_core import list_all_errors

from api.http.error_codes import FACTS_BY_CODE, FIELD_CODES
from games.engine.faults import Fault, faults_in
from games.engine.shapes import Shape, Text


class Cat(Shape):
    kind: Literal["cat"]


class Dog(Shape):
    kind: Literal["dog"]


Pet = Annotated[Cat | Dog, Field(discriminator="kind")]


def raising(error):
    def validate(value):
        raise error

    return Annotated[str, AfterValidator(validate)]


def fault_of(annotation, value):
    with pytest.raises(ValidationError) as raised:
        TypeAdapter(annotation).validate_python(value)
    return faults_in(raised.value, "x")[0]


@pytest.mark.parametrize(
    ("annotation", "value", "sentence", "code", "facts"),
    [
        (StrictInt, "1", "“X” must be a whole number.", "wrong_type", {"expected": "integer"}),
        (UUID, "1", "“X” must be an id, as the server gave it.", "wrong_type", {"expected": "uuid"}),
        (
            list[bool],
            [True, 7],
            "Item 2 in “x” must be true or false.",
            "wrong_type",
            {"expected": "boolean"},
        ),
        (Annotated[int, Field(ge=5)], 4, "“X” must be 5 or more.", "too_small", {"min": 5}),
        (Annotated[int, Field(le=1000)], 1001, "“X” must be 1,000 or less.", "too_big", {"max": 1000}),
        (
            Annotated[date, Field(lt=date(2026, 1, 1))],
            "2027-01-01",
            "“X” must be less than 2026-01-01.",
            "too_big",
            {"below": "2026-01-01"},
        ),
        (
            Annotated[Text, Field(max_length=2)],
            "abc",
            "“X” can have at most 2 characters.",
            "too_long",
            {"max": 2},
        ),
        (
            Annotated[list[int], Field(min_length=1)],
            [],
            "“X” needs at least 1 item.",
            "too_short",
            {"min": 1},
        ),
        (
            Annotated[str, Field(pattern="^a$")],
            "b",
            "“X” is not written in the right form.",
            "wrong_form",
            {"pattern": "^a$"},
        ),
        (
            Literal["it's", "a or b", 3],
            4,
            "“X” must be it's, a or b or 3.",
            "not_allowed",
            {"allowed": ["it's", "a or b", 3]},
        ),
        (
            Pet,
            {"kind": "cow"},
            "“Kind” in “x” must be cat or dog.",
            "not_allowed",
            {"allowed": ["cat", "dog"]},
        ),
        (Pet, {}, "“Kind” in “x” is required.", "required", {}),
        (Cat, {"kind": "cat", "a_b": 1}, "“A b” in “x” is unknown. Leave it out.", "unknown_field", {}),
        (Text, " ", "“X” is not valid. Write at least one character.", "invalid_value", {}),
        (Annotated[str, AfterValidator(int)], "a", "“X” is not valid.", "invalid_value", {}),
        (
            raising(PydanticCustomError("too_long", "Use {max}.", {"max": 3})),
            "",
            "“X” is not valid. Use 3.",
            "too_long",
            {"max": 3},
        ),
    ],
)
def test_a_fault_has_a_sentence_a_code_and_facts(annotation, value, sentence, code, facts):
    fault = fault_of(annotation, value)
    assert (fault.sentence, fault.code, fault.facts) == (sentence, code, facts)


def test_a_list_with_a_wrong_item_is_not_also_too_short():
    with pytest.raises(ValidationError) as raised:
        TypeAdapter(Annotated[tuple[int, ...], Field(min_length=2)]).validate_python([1, "x"])
    assert [fault.code for fault in faults_in(raised.value)] == ["wrong_type"]


def test_no_error_of_pydantic_keeps_its_text():
    for known in list_all_errors():
        line = {"type": known["type"], "loc": ("x",), "input": None}
        if known["example_context"]:
            line["ctx"] = known["example_context"]
        [fault] = faults_in(ValidationError.from_exception_data("Any", [line]))
        assert re.fullmatch(r"This field [^_`'\[\]]+\.", fault.message), known["type"]
        assert known["example_message_python"] not in fault.sentence
        assert fault.code in FIELD_CODES
        assert json.loads(json.dumps(fault.facts)).keys() <= FACTS_BY_CODE["invalid"].keys()


@pytest.mark.parametrize("field", ["", ".", "²", "a.²", "0.1", "[key]", "_", "a." + "9" * 100])
def test_any_name_that_a_client_makes_up_gives_a_sentence(field):
    assert Fault(field).sentence.endswith(" is not valid.")
