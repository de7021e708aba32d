import re

from api.http.endpoint import Endpoint, Operation, route
from api.shapes import answers
from api.shapes.queries import GameQuery
from events.chain import Json
from games import catalog
from games.engine import lifecycle
from games.engine.game import AnyGame
from games.engine.shapes import Refusal


def game_named(typed: str) -> AnyGame | None:
    """`Lords of Color` finds `lords-of-color`."""
    return catalog.current().get(re.sub(r"[\s_]+", "-", typed.strip().lower()))


def games_on_offer() -> str:
    return f"The games are {', '.join(catalog.current())}."


def _facts(game: AnyGame) -> Json:
    facts = {name: getattr(game, name) for name in answers.Game.model_fields if name != "bot_levels"}
    return facts | {"bot_levels": list(game.bots)}


class Games(Endpoint):
    @Operation("list_games", answer=answers.page_of(answers.Game), needs_token=False)
    def get(self) -> Json:
        """List the games."""
        return self.page([_facts(game) for game in catalog.current().values()])


class OneGame(Endpoint):
    @Operation("get_game", query=GameQuery, answer=answers.GameDetail, needs_token=False)
    def get(self, game: str, query: GameQuery) -> Json:
        """Get a game's options, components, refusals and endings."""
        current = game_named(game)
        if current is None:
            raise Refusal("not_found", f"There is no such game. {games_on_offer()}")
        found = catalog.find(current.id, query.rules or current.rules)
        if found is None:
            raise Refusal("not_found", f"{current.name} has no version {query.rules} of its rules.")
        return _facts(found) | {
            "options_schema": found.options_shape.model_json_schema(),
            "components": found.components,
            "refusals": dict(found.refusals),
            "endings": lifecycle.ENDINGS | dict(found.endings),
        }


routes = [route("games", Games), route("games/<str:game>", OneGame)]
