"""Changes which games the service has, as installing or removing a package would."""

from contextlib import contextmanager
from unittest import mock

from api.openapi.views import published
from games import catalog
from tests import contract


@contextmanager
def only(games):
    """The OpenAPI document stays as it is, so use this for games that it already describes."""
    games = tuple(sorted(games, key=lambda game: (game.id, game.rules)))
    with mock.patch.multiple(
        catalog, all_versions=lambda: games, current=lambda: {game.id: game for game in games}
    ):
        yield


def without(game_id):
    contract.document()
    return only(game for game in catalog.all_versions() if game.id != game_id)


@contextmanager
def also(*games):
    """This builds the OpenAPI document again, which is slow. Use it in a fixture that a module shares."""
    with only([*catalog.all_versions(), *games]):
        _forget_document()
        yield
    _forget_document()


def _forget_document():
    for cached in (published, contract.document, contract.validator):
        cached.cache_clear()
