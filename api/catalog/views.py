from typing import cast

from api.catalog.schemas import Game, GameDetail, GamePage, GameQuery
from api.catalog.selectors import game_in_path, rules_versions
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from games import catalog
from games.engine import lifecycle
from games.engine.game import AnyGame
from games.engine.shapes import Level


def _present(game: AnyGame) -> Game:
    return Game(
        id=game.id,
        name=game.name,
        summary=game.summary,
        credit=game.credit,
        rules=game.rules,
        rules_versions=rules_versions(game),
        min_seats=game.min_seats,
        max_seats=game.max_seats,
        cooperative=game.cooperative,
        has_automata=game.has_automata,
        allows_takebacks=game.allows_takebacks,
        bot_levels=cast(list[Level], list(game.bots)),
    )


class GameList(Endpoint):
    tag = "games"

    @Operation("list_games", needs_token=False)
    def get(self) -> GamePage:
        """List the games."""
        return GamePage(results=[_present(game) for game in catalog.current().values()], next=None)


class GameDetailView(Endpoint):
    tag = "games"
    path_parameters = {"game": "A game's id."}

    @Operation("get_game", needs_token=False)
    def get(self, game: str, query: GameQuery) -> GameDetail:
        """Get a game's options, components, refusals and endings."""
        found = game_in_path(game, query.rules)
        return GameDetail(
            **_present(found),
            options_schema=found.options_shape.model_json_schema(),
            components=found.components,
            bot_replaces_leaver=found.bot_replaces_leaver and not found.cooperative,
            seats_can_return=found.seats_can_return,
            refusals=dict(found.refusals),
            endings=lifecycle.ENDINGS | dict(found.endings),
        )
