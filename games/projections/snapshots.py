"""A table as bytes. A snapshot is only a cache of the log, so its format may change freely."""

from enum import Enum
from functools import cache

import msgspec
from msgspec.inspect import Metadata, type_info
from msgspec.structs import asdict

from events.chain import digest
from games.engine.game import AnyGame
from games.engine.table import AnyTable, Table

# Raise this when `evolve` changes what it puts in a field. A change of fields is detected without it.
FORMAT = 1

encode = msgspec.msgpack.Encoder(order="deterministic").encode


def decode(game: AnyGame, snapshot: bytes) -> AnyTable:
    return _decoder(game).decode(snapshot)


@cache
def format_of(game: AnyGame) -> str:
    """A hash of the fields in this game's snapshots. A row with another `stamp` has an outdated snapshot."""
    return digest([FORMAT, _layout(type_info(_decoder(game).type))])[:16]


@cache
def _decoder(game: AnyGame) -> msgspec.msgpack.Decoder[AnyTable]:
    return msgspec.msgpack.Decoder(Table[game.state_shape])  # type: ignore[name-defined]


def _layout(node: object, parents: tuple[int, ...] = ()) -> object:
    """The names, order and types of fields. Docstrings, class names and defaults don't affect the bytes."""
    if id(node) in parents:
        return ["parent", parents.index(id(node))]
    if isinstance(node, Metadata):
        return _layout(node.type, parents)
    if isinstance(node, msgspec.Struct):
        parts = {name: part for name, part in asdict(node).items() if not name.startswith("default")}
        return [type(node).__name__, *(_layout(part, (*parents, id(node))) for part in parts.values())]
    if isinstance(node, tuple):
        return [_layout(item, parents) for item in node]
    if isinstance(node, type):
        return [repr(member.value) for member in node] if issubclass(node, Enum) else None
    return repr(node)
