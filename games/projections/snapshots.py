"""A table as bytes. A snapshot is only a cache of the log, so its format may change freely."""

from functools import cache

import msgspec

from events.chain import digest
from games import catalog
from games.engine.game import AnyGame
from games.engine.shapes import Refusal
from games.engine.table import AnyTable, Table

# Raise this when `evolve` changes what it puts in a field. A change of fields changes the stamp by itself.
FORMAT = 1

encode = msgspec.msgpack.Encoder(order="deterministic").encode


def rules_of(game: str, rules: int) -> AnyGame:
    if found := catalog.find(game, rules):
        return found
    raise Refusal("unavailable", f"This server does not have version {rules} of the rules of {game}.")


@cache
def _decoder(game: AnyGame) -> msgspec.msgpack.Decoder[AnyTable]:
    return msgspec.msgpack.Decoder(Table[game.state_shape])  # type: ignore[name-defined]


@cache
def stamp(game: AnyGame) -> str:
    return digest([FORMAT, msgspec.json.schema(_decoder(game).type)])[:16]


def decode(game: AnyGame, snapshot: bytes) -> AnyTable:
    return _decoder(game).decode(snapshot)
