"""How the dice fell, compared with fair dice."""

from dataclasses import replace

from api.accounts import services as accounts
from api.dice import reports
from api.dice.schemas import MatchDice, PlayerDice
from api.http import throttling
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.matches import searching
from api.matches.endpoint import MatchEndpoint
from api.matches.schemas.requests import GameAndDates, MatchFilters
from games.engine.shapes import Refusal
from games.selectors.search import Page


class MatchDiceView(MatchEndpoint):
    tag = "exports"

    @Operation("get_match_dice", needs_token=False)
    def get(self, id: str) -> MatchDice:
        """Compare each seat's rolls with fair dice. This proves nothing: the audit checks each roll."""
        return reports.of_match(self.presenter())


class PlayerDiceView(Endpoint):
    tag = "exports"
    path_parameters = {"id": "The player's id."}

    @Operation("get_player_dice", needs_token=False, refusals=("throttled",))
    def get(self, id: str, query: GameAndDates) -> PlayerDice:
        """Compare a player's rolls with fair dice, over their newest matches that I may read.

        It reads at most 1,000 matches and 100,000 events. Seeded matches are left out, and so are the rolls
        for a seat after the player left it.
        """
        if (name := accounts.names([id]).get(id)) is None:
            raise Refusal("not_found", "There is no such player.")
        filters = MatchFilters.model_construct(player=id, **dict(query))
        search = replace(searching.search_of(filters, self.caller), order="created")
        throttling.DICE_COUNTS.spend(self.address)
        presenters, cursor = searching.find_page(search, self.caller, reports.MAX_MATCHES)
        found = Page([each.loaded for each in presenters], cursor)
        return reports.of_player(id, name, found, self.caller.player if self.caller else None)
