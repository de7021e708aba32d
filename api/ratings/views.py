"""Profiles, results and leaderboards."""

from api.catalog.selectors import game_in_path
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.matches.endpoint import MatchEndpoint
from api.matches.searching import game_named
from api.ratings.changes import find_changes
from api.ratings.leaderboard import find_entries
from api.ratings.profiles import find_player, profile_of
from api.ratings.results import results_of
from api.ratings.schemas import (
    LeaderboardPage,
    LeaderboardQuery,
    MatchResults,
    Profile,
    RatingChangePage,
    RatingChangesQuery,
)
from games import catalog
from games.engine.rating import MIN_OPPONENTS
from games.engine.shapes import Refusal


class ProfileView(Endpoint):
    tag = "ratings"
    path_parameters = {"id": "The player's id."}

    @Operation("get_player", needs_token=False)
    def get(self, id: str) -> Profile:
        """Get a player's name, and their totals and rating in each game. Private matches are counted too."""
        return profile_of(find_player(id))


class RatingChangeList(Endpoint):
    tag = "ratings"
    path_parameters = {"id": "The player's id."}

    @Operation("list_rating_changes", needs_token=False)
    def get(self, id: str, query: RatingChangesQuery) -> RatingChangePage:
        """List the matches that changed a player's rating, newest first.

        The player and staff get all of them, and anyone else those that they may read. A page stops
        searching after `limit` + 200 matches, so it may be short or empty and still have a `next`.
        """
        player, game = find_player(id), game_named(query.game).id if query.game else None
        changes, cursor = find_changes(player.id, game, self.caller, query.cursor, query.limit)
        return RatingChangePage(results=changes, next=self.url_with(cursor=cursor) if cursor else None)


class ResultList(MatchEndpoint):
    tag = "ratings"

    @Operation("get_match_results", needs_token=False)
    def get(self, id: str) -> MatchResults:
        """Get each seat's result in a finished match, and how it changed their rating."""
        return results_of(self.presenter().table)


class Leaderboard(Endpoint):
    tag = "ratings"
    path_parameters = {"game": "A competitive game's id."}

    @Operation("get_leaderboard", needs_token=False)
    def get(self, game: str, query: LeaderboardQuery) -> LeaderboardPage:
        """List a game's players by rating, once they have met five different opponents through the queue.

        Erased and banned players are left out. Ranks go on from the previous page, so a player whose rating
        changes between two pages may be on both or on neither.
        """
        found = game_in_path(game)
        if found.cooperative:
            raise Refusal(
                "not_found",
                f"{found.name} is cooperative, so it has no ratings and no leaderboard.",
                game=found.id,
                allowed=[each.id for each in catalog.current().values() if not each.cooperative],
            )
        entries, cursor = find_entries(found.id, query.cursor, query.limit)
        return LeaderboardPage(
            results=entries,
            next=self.url_with(cursor=cursor) if cursor else None,
            min_opponents=MIN_OPPONENTS,
        )
