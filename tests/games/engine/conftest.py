import pytest

from tests.games.engine.forgery import exported


@pytest.fixture
def race():
    return exported("rainboard-1-finished")


@pytest.fixture
def world():
    return exported("rainbow-world-1-finished")


@pytest.fixture
def lords():
    return exported("lords-of-color-1-finished")
