"""The read models that games keep for themselves. A game's Django app registers its own in `ready`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Model

from events.chain import Entry
from games.engine.game import AnyGame, Texts
from games.engine.table import AnyTable


class Change(NamedTuple):
    """A command's effect on a match. With no `before`, the match's rows are made anew."""

    game: AnyGame
    before: AnyTable | None
    after: AnyTable
    # The command's events, which spare a read of the log.
    entries: Sequence[Entry] = ()


class ReadModel(ABC):
    # Names it in the audit's report.
    name: str
    # Each has a `match` column.
    models: tuple[type[Model], ...]

    @abstractmethod
    def project(self, changes: Sequence[Change]) -> None:
        """Write the rows that some commands changed, in their transaction. Each is in another match."""

    @abstractmethod
    def erase_texts(self, match: str) -> None:
        """Remove all free text from the rows of a match that can't be loaded. `project` brings it back."""

    @abstractmethod
    def stored(self, match: str) -> object:
        """The content of a match's rows, or None if they are inconsistent."""

    @abstractmethod
    def expected(self, table: AnyTable, texts: Texts) -> object:
        """The value that `stored` must have for this table."""


_read_models: dict[type, ReadModel] = {}


def register(game_class: type[AnyGame], read_model: ReadModel) -> None:
    """A later rules version that subclasses the game inherits the read model, or registers another."""
    _read_models[game_class] = read_model


def find(game: AnyGame) -> ReadModel | None:
    for game_class in type(game).__mro__:
        if game_class in _read_models:
            return _read_models[game_class]
    return None


def read_models() -> set[ReadModel]:
    return set(_read_models.values())


def models() -> set[type[Model]]:
    return {model for read_model in _read_models.values() for model in read_model.models}
