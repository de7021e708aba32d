"""Reads the arguments of a simulation, and plays one of its matches by number."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from pydantic import ValidationError

from games import catalog
from games.engine.faults import faults_in
from games.engine.game import AnyGame
from games.engine.shapes import Refusal
from games.simulation import Entrant, Result, SimulationError, play


@dataclass(frozen=True)
class Plan:
    """The arguments as typed. They are plain data, so that a plan can be sent to another process."""

    game: str
    bots: Sequence[str]
    rules: int | None = None
    options: Sequence[str] = ()
    seed: str = "0"
    export: bool = False

    def resolve(self) -> tuple[AnyGame, list[Entrant], dict[str, Any]]:
        """The game, the entrants and the options. Raises SimulationError for a bad argument."""
        game = _game(self.game, self.rules)
        return game, _entrants(game, self.bots), _options(game, self.options)

    def play(self, index: int) -> Result:
        """Play one match. From each index to the next, the entrants rotate by one seat."""
        game, entrants, options = self.resolve()
        first = index % len(entrants)
        seated = entrants[first:] + entrants[:first]
        try:
            return play(game, seated, options, f"{self.seed} {index}", self.export)
        except Refusal as refusal:
            raise SimulationError(f"A bot's move in match {index + 1} was refused: {refusal}") from None


def _game(name: str, rules: int | None) -> AnyGame:
    playable = {id: game for id, game in catalog.current().items() if game.bots}
    newest = playable.get(name.strip().lower())
    if newest is None:
        raise SimulationError(f"{name!r} is no game with bots. Choose from: {', '.join(playable)}.")
    if game := catalog.find(newest.id, rules or newest.rules):
        return game
    versions = ", ".join(str(game.rules) for game in catalog.all_versions() if game.id == newest.id)
    raise SimulationError(f"{newest.name} has no version {rules} of its rules. It has: {versions}.")


def _entrants(game: AnyGame, names: Sequence[str]) -> list[Entrant]:
    if not game.min_seats <= len(names) <= game.max_seats:
        raise SimulationError(
            f"{game.name} takes {game.min_seats} to {game.max_seats} bots, and you named {len(names)}."
        )
    return [_imported(name) if ":" in name else _level(game, name) for name in names]


def _level(game: AnyGame, name: str) -> Entrant:
    level = name.strip().lower()
    if level not in game.bots:
        raise SimulationError(f"{game.name} has no bot {name!r}. Choose from: {', '.join(game.bots)}.")
    return Entrant(level, game.bots[level])


def _imported(name: str) -> Entrant:
    try:
        bot = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise SimulationError(f"The bot {name!r} can't be loaded: {error}") from None
    if not callable(bot):
        raise SimulationError(f"{name!r} is not a function.")
    return Entrant(name, bot)


def _options(game: AnyGame, pairs: Sequence[str]) -> dict[str, Any]:
    options, known = {}, game.options_shape.model_fields
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise SimulationError(f"Write an option as NAME=VALUE, not as {pair!r}.")
        if name not in known:
            raise SimulationError(
                f"{game.name} has no option {name!r}. It has: {', '.join(known) or 'none'}."
            )
        try:
            options[name] = json.loads(value)
        except ValueError:
            options[name] = value
    try:
        game.options_shape.model_validate(options)
    except ValidationError as error:
        faults = (
            f"{each.field}: {each.message}" if each.field else each.message for each in faults_in(error)
        )
        raise SimulationError(f"Bad option. {' '.join(faults)}") from None
    return options
