from api.catalog.schemas import Game, GameDetail, GamePage, GameQuery
from api.catalog.selectors import NoSuchGame, find_game, rules_versions
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from games import catalog
from games.engine import lifecycle
from games.engine.game import AnyGame
from games.engine.shapes import Refusal


def _present(game: AnyGame) -> Game:
    computed = {"bot_levels": list(game.bots), "rules_versions": rules_versions(game)}
    declared = {name: getattr(game, name) for name in Game.model_fields.keys() - computed.keys()}
    return Game.model_validate(declared | computed)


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
        try:
            found = find_game(game, query.rules)
        except NoSuchGame as error:
            raise Refusal("not_found", str(error)) from None
        return GameDetail(
            **dict(_present(found)),
            options_schema=found.options_shape.model_json_schema(),
            components=found.components,
            refusals=dict(found.refusals),
            endings=lifecycle.ENDINGS | dict(found.endings),
        )
