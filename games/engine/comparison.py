"""Compares a logged event with the event that the rules give when its command is decided again."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from events.chain import Entry, canonical
from games.engine import log_form
from games.engine.game import AnyGame
from games.engine.versions import Engine


class Mismatch(NamedTuple):
    field: str
    logged: object
    expected: object


def first_mismatch(engine: Engine, game: AnyGame, logged: Entry, expected: Entry) -> Mismatch | None:
    """The first field that differs. A sealed part that the log withholds is not compared.

    The logged event may be older than a field. It may lack that field only if replay, which fills in the
    default, then reads the expected value. So no missing field can change the table.
    """
    if logged.type == expected.type:
        logged = _with_defaults(engine, game, logged, expected)
    pairs = [Mismatch(name, getattr(logged, name), getattr(expected, name)) for name in ("type", "seat")]
    pairs += [Mismatch(f"data.{key}", logged.data.get(key), value) for key, value in expected.data.items()]
    pairs += [
        Mismatch(name, getattr(logged, name), getattr(expected, name)) for name in ("data", "command", "at")
    ]
    pairs.append(Mismatch("sealed", logged.seal is None, expected.seal is None))
    if logged.sealed is not None:
        pairs.append(Mismatch("sealed", logged.sealed, expected.sealed))
    # Compared as JSON text, because in Python `True == 1`.
    return next((pair for pair in pairs if canonical(pair.logged) != canonical(pair.expected)), None)


def _with_defaults(engine: Engine, game: AnyGame, logged: Entry, expected: Entry) -> Entry:
    """The logged event with the default of each field that it lacks."""
    shape = game.event_types.get(logged.type) or engine.events[logged.type]
    try:
        event = log_form.load(shape, logged.data | {"seat": logged.seat, "sealed": logged.sealed})
        read = log_form.dump(event)
        if logged.type == "match_created":
            read["options"] = log_form.dump(log_form.load(game.options_shape, read["options"]))
    except ValueError:
        return logged
    sealed = _filled(logged.sealed, read.get("sealed"))
    data = _filled(logged.data, {key: read[key] for key in read.keys() - {"type", "seat", "sealed"}})
    command = logged.command
    if command and expected.command:
        # The expected command was built from the logged one, so the arguments that it adds are defaults.
        command = command | {"args": _filled(command.get("args"), expected.command["args"])}
    return replace(logged, data=data, sealed=sealed, command=command)


def _filled(partial: Any, full: Any) -> Any:
    """`partial` with the keys that only `full` has, at any depth. No value of `partial` is changed."""
    if isinstance(partial, dict) and isinstance(full, dict):
        return full | {key: _filled(value, full.get(key)) for key, value in partial.items()}
    if isinstance(partial, list) and isinstance(full, list) and len(partial) == len(full):
        return list(map(_filled, partial, full))
    return partial
