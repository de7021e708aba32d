"""A package that drops an option with no new rules version affects only its own matches."""

import pytest

from games import catalog
from games.catalog.rainboard.game import Rainboard
from games.engine.shapes import Shape
from tests import contract, installed
from tests.client import ok, refusal
from tests.service import id_of


class NoOptions(Shape):
    pass


class Changed(Rainboard):
    options_shape = NoOptions


@pytest.fixture
def affected(ada, bo):
    path = ada.begin("rainboard", bo, visibility="public")
    contract.document()
    with installed.only([Changed(), catalog.current()["rainbow-world"]]):
        yield path


def test_lists_leave_the_match_out(affected, ada, bo, stranger):
    other = ada.begin("rainbow-world", bo, visibility="public")
    assert [match["id"] for match in ok(stranger.get("/matches"))["results"]] == [id_of(other)]


def test_the_match_is_unavailable(affected, bo):
    assert refusal(bo.get(affected)) == (503, "unavailable")
