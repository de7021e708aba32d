"""The rows that presenting a match needs besides its table. Each kind is read once, on first use."""

from collections.abc import Collection

from django.utils.functional import cached_property

from api.accounts import services as accounts
from api.details.selectors import NO_DETAILS, Details, details_of
from api.guests.selectors import OpenInvitation, invitations_of, takes_guests
from api.matches.queries import MatchRow
from api.moderation.selectors import blocked_by
from api.shares.selectors import live_shares, makers_by_match
from games.engine.game import AnyGame
from games.engine.table import AnyTable
from games.selectors.clocks import Clocks
from games.selectors.matches import LoadedMatch
from games.services import invites
from games.services.rematches import unfinished_rematches


class Lookups:
    def __init__(self, tables: Collection[AnyTable], row: MatchRow | None = None) -> None:
        """For a single match, `row` may hold what has been read with it."""
        self._tables, self._row = tables, row
        # An erased player's identity is None.
        self._identities: dict[str, accounts.Identity | None] = dict(row.identities) if row else {}
        self._blocked: dict[str, set[str]] = {}

    def names(self, players: Collection[str]) -> dict[str, str]:
        return {player: each.name for player, each in self.identities(players).items()}

    def bots(self, players: Collection[str]) -> set[str]:
        return {player for player, each in self.identities(players).items() if each.is_bot}

    def bot_seats(self, table: AnyTable) -> tuple[int, ...]:
        """The seats of those who still play and are marked as bots."""
        bots = self.bots(table.people)
        return tuple(number for number, seat in enumerate(table.seats) if seat.player in bots)

    def identities(self, players: Collection[str]) -> dict[str, accounts.Identity]:
        """By id. Erased players are left out."""
        if not all(map(self._identities.__contains__, players)):
            seated = {seat.player for table in self._tables for seat in table.seats if seat.player}
            wanted = {*players, *seated, *(table.host for table in self._tables)} - self._identities.keys()
            self._identities |= dict.fromkeys(wanted) | accounts.identities(wanted)
        return {player: each for player in players if (each := self._identities[player]) is not None}

    def has_blocked(self, player: str, other: str) -> bool:
        if player not in self._blocked:
            self._blocked |= blocked_by(
                {player, *(table.host for table in self._tables)} - self._blocked.keys()
            )
        return other in self._blocked[player]

    def invitation_of(self, game: AnyGame, table: AnyTable, player: str | None) -> OpenInvitation | None:
        """The player's invitation by id. A member has none, so a move never reads them."""
        if not player or not takes_guests(game, table) or table.is_member(player):
            return None
        return self._invitations[table.id].get(player)

    def code_of(self, table: AnyTable) -> str | None:
        return self._row.code if self._row else self._codes.get(table.id)

    def details_of(self, table: AnyTable) -> Details:
        return self._row.details if self._row else self._details.get(table.id, NO_DETAILS)

    def shares_of(self, table: AnyTable) -> dict[str, str]:
        """The maker of each share, by its id."""
        return self._row.shares if self._row else self._shares.get(table.id, {})

    def rematch_of(self, table: AnyTable) -> LoadedMatch | None:
        return self._rematches.get(table.id)

    @cached_property
    def clocks(self) -> Clocks:
        return Clocks(min(table.asked_at for table in self._tables))

    @cached_property
    def _codes(self) -> dict[str, str]:
        return invites.codes_of([table.id for table in self._tables])

    @cached_property
    def _details(self) -> dict[str, Details]:
        return details_of([table.id for table in self._tables])

    @cached_property
    def _invitations(self) -> dict[str, dict[str, OpenInvitation]]:
        return invitations_of(self._tables)

    @cached_property
    def _shares(self) -> dict[str, dict[str, str]]:
        return makers_by_match(live_shares().filter(match__in=[table.id for table in self._tables]))

    @cached_property
    def _rematches(self) -> dict[str, LoadedMatch]:
        return unfinished_rematches(self._tables)
