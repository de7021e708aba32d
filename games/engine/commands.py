"""A command, and how the log records it."""

from typing import Literal, get_args

from msgspec import Struct

from events.chain import Entry, Json
from games.engine import log_form, versions
from games.engine.game import AnyGame
from games.engine.replay import event_of
from games.engine.shapes import Action, Move

By = Literal["player", "bot", "automaton", "timeout", "system"]
ACTORS = get_args(By)

# Replaces a redacted text when its command is decided again. Any text works, since no rule reads the words.
STAND_IN_TEXT = "…"


class Command(Struct, frozen=True):
    action: Action
    by: By = "player"
    player: str | None = None
    # The seat that a bot, an automaton or the turn clock acts for. A player's seat is found in the table.
    seat: int | None = None


def record(command: Command, rules: int) -> Json:
    """The `command` field of a command's first event. It holds no secret and no free text."""
    action = command.action
    args = log_form.dump(action)
    for field in ("type", *action.secrets):
        args.pop(field, None)
    if (free_text := action.free_text) and args.get(free_text) is not None:
        del args[free_text]
    return {"type": action.type, "by": command.by, "player": command.player, "args": args, "rules": rules}


def recorded(game: AnyGame, first: Entry, engine: int | None = None) -> Command:
    """The command that began with this event, in a match of version `engine`, or else of the newest.

    Raises ValueError if the event records no command.
    """
    command, version = first.command or {}, versions.newest() if engine is None else versions.get(engine)
    name, by, args = str(command.get("type")), command.get("by", ""), command.get("args")
    shape = game.move_types.get(name) or version.commands.get(name)
    if shape is None or by not in ACTORS or not isinstance(args, dict):
        raise ValueError(f"The event records no command of {game.name}.")
    fields = _sealed_args(game, shape, first) | args
    # A move's constraints are part of the game's rules. Those of an engine command only check new input.
    action = shape.model_validate(fields) if issubclass(shape, Move) else log_form.load(shape, fields)
    seat = first.seat if by in ("bot", "automaton", "timeout") else None
    return Command(action, by, command.get("player"), seat)


def _sealed_args(game: AnyGame, shape: type[Action], first: Entry) -> Json:
    """The fields of a command that its first event holds in `sealed`."""
    if not (shape.secrets or shape.free_text):
        return {}
    sealed = first.sealed or {}
    if sealed and any(field not in sealed for field in shape.secrets):
        # The log leaves out a secret that has its default.
        sealed = event_of(game, first).model_dump(mode="json")["sealed"]
    args = {field: sealed.get(field) for field in shape.secrets}
    if shape.free_text and (first.seal or shape.model_fields[shape.free_text].is_required()):
        args[shape.free_text] = sealed.get("text", STAND_IN_TEXT)
    return args
