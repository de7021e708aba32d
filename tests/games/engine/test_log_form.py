from typing import Annotated, Any, Literal

import pytest
from pydantic import Field, ValidationError, create_model

from games.engine import log_form
from games.engine.shapes import Added, Event, Sealed, Shape, is_added


class Card(Shape):
    rank: int = Field(le=9)
    marked: Added[bool] = False


class Tree(Shape):
    branches: tuple["Tree", ...] = ()
    marked: Added[bool] = False


class Hand(Sealed):
    marked: Added[bool] = False


def holder_of(annotation):
    return create_model("Holder", __base__=Shape, value=(annotation, ...))


def test_only_a_marked_field_is_added():
    assert [name for name, field in Card.model_fields.items() if is_added(field)] == ["marked"]


def test_an_added_field_needs_a_default():
    with pytest.raises(TypeError, match=r"Holder\.value is marked Added, so it needs a default"):
        holder_of(Added[int])


def test_added_must_wrap_the_whole_type():
    with pytest.raises(TypeError, match="put Added around the whole type"):
        holder_of(Added[int] | None)


def test_an_added_field_is_logged_only_without_its_default():
    assert log_form.dump(Card(rank=1)) == {"rank": 1}
    assert log_form.dump(Card(rank=1, marked=True)) == {"rank": 1, "marked": True}


@pytest.mark.parametrize(
    ("annotation", "value", "logged"),
    [
        (Card, Card(rank=1), {"rank": 1}),
        (Card | None, Card(rank=1), {"rank": 1}),
        (Any, Card(rank=1), {"rank": 1}),
        (Annotated[tuple[Card, ...], Field(max_length=2)], [Card(rank=1)], [{"rank": 1}]),
        (dict[int, list[Card]], {0: [Card(rank=1)]}, {"0": [{"rank": 1}]}),
        (Tree, Tree(branches=(Tree(),)), {"branches": [{"branches": []}]}),
    ],
    ids=["shape", "union", "any", "tuple", "dict", "recursive"],
)
def test_a_nested_added_field_is_left_out(annotation, value, logged):
    assert log_form.dump(holder_of(annotation)(value=value)) == {"value": logged}


def test_an_added_field_of_a_sealed_part_is_left_out():
    assert log_form.dump(Event(type="dealt", sealed=Hand()))["sealed"] == {"salt": ""}


def test_a_stored_value_beyond_a_nested_limit_loads_as_its_declared_types():
    loaded = log_form.load(holder_of(tuple[Card, ...]), {"value": [{"rank": 10}]})
    assert loaded.value == (Card.model_construct(rank=10),)
    assert loaded.value[0].marked is False


@pytest.mark.parametrize(
    "stored", [{}, {"rank": "10"}, {"rank": 10, "suit": "red"}], ids=["missing", "mistyped", "unknown"]
)
def test_a_stored_value_of_another_structure_does_not_load(stored):
    with pytest.raises(ValidationError):
        log_form.load(Card, stored)


def test_a_stored_value_outside_a_literal_does_not_load():
    with pytest.raises(ValidationError):
        log_form.load(holder_of(Literal["red"]), {"value": "blue"})
