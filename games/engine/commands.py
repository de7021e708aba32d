"""A command, and how the log records it."""

from typing import Literal, get_args

from msgspec import Struct

from events.chain import Entry, Json
from games.engine.game import AnyGame
from games.engine.lifecycle import STEPS
from games.engine.shapes import Action

By = Literal["player", "bot", "automaton", "timeout", "system"]

# No rule depends on the words, so any will do when a command with redacted text is decided again.
STAND_IN_TEXT = "…"


class Command(Struct, frozen=True):
    action: Action
    by: By = "player"
    player: str | None = None
    # The seat that a bot, an automaton or the turn clock acts for. A player's seat follows from the table.
    seat: int | None = None


def record(command: Command, rules: int) -> Json:
    """The `command` of a command's first event. It holds nothing that may have to be withheld."""
    action = command.action
    args = action.model_dump(mode="json")
    for field in ("type", *action.secrets):
        del args[field]
    if action.free_text and args[action.free_text] is not None:
        del args[action.free_text]
    return {"type": action.type, "by": command.by, "player": command.player, "args": args, "rules": rules}


def recorded(game: AnyGame, first: Entry) -> Command:
    """The command that began with this event. Raises ValueError if the event records none."""
    command, sealed = first.command or {}, first.sealed or {}
    name, by, args = str(command.get("type")), command.get("by", ""), command.get("args")
    shape = game.move_types.get(name) or STEPS.get(name)
    if shape is None or by not in get_args(By) or not isinstance(args, dict):
        raise ValueError(f"The event records no command of {game.name}.")
    withheld = {field: sealed.get(field) for field in shape.secrets}
    if shape.free_text:
        withheld[shape.free_text] = sealed.get("text", STAND_IN_TEXT)
    seat = first.seat if by in ("bot", "automaton", "timeout") else None
    return Command(shape.model_validate(withheld | args), by, command.get("player"), seat)
