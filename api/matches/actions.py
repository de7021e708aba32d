"""Lists a caller's actions in a match. Each is decided by the same rules as the request itself."""

from django.conf import settings

from api.details import publishing
from api.matches.lookups import Lookups
from games.engine import lifecycle as life
from games.engine import versions
from games.engine.game import AnyGame
from games.engine.seating import NEWCOMER, can_join, would_work
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.engine.takeback_events import DeclineTakeback, RequestTakeback
from games.services.rematches import would_admit

RESIGN, START = life.Resign(), life.Start()


def open_actions(
    game: AnyGame, table: AnyTable, player: str | None, lookups: Lookups, has_code: bool
) -> list[str]:
    player = player or NEWCOMER
    is_host, in_lobby = table.is_host(player), table.status == "lobby"
    is_playing = table.status != "finished" and table.live_seat_of(player) is not None
    can_replay = table.status == "finished" and table.is_member(player)
    can_decide = table.status == "finished" and table.visibility == "private"
    is_guest = lookups.invitation_of(game, table, player) is not None
    actions = {
        "join": not is_playing
        and can_join(game, table, player, has_code or is_guest)
        and _is_welcome(table, player, lookups),
        "add_bot": is_host and in_lobby and _can_add_bot(game, table),
        "invite": is_host and versions.get(table.engine).has_room(game, table),
        "decline_invitation": is_guest,
        "start": is_host and in_lobby and would_work(game, table, player, START),
        "resign": is_playing or would_work(game, table, player, RESIGN),
        "rematch": can_replay and _can_have_rematch(table, player, lookups),
        "fork": can_replay and table.state is not None,
        "claim": _can_claim(game, table, player, lookups),
        "hand_over": is_host and table.status != "finished" and bool(set(table.people) - {player}),
        "takeback": table.takebacks
        and would_work(game, table, player, RequestTakeback(bot_seats=lookups.bot_seats(table))),
        "decline_takeback": table.takebacks and would_work(game, table, player, DeclineTakeback()),
        "chat": is_playing or can_chat(table, player),
        "edit": is_host,
        "publish": can_decide and _would_change(table, player, "public", lookups),
        "unpublish": can_decide and _would_change(table, player, "private", lookups),
    }
    return [name for name, is_open in actions.items() if is_open]


def can_chat(table: AnyTable, player: str) -> bool:
    """A player who has resigned can post again only when the match is over."""
    has_resigned = table.seat_of(player) is not None and table.live_seat_of(player) is None
    return table.is_member(player) and (
        not has_resigned or player == table.host or table.status == "finished"
    )


def can_remove(game: AnyGame, table: AnyTable, player: str | None, seat: int) -> bool:
    is_possible = table.status == "lobby" or game.cooperative or table.seat_for(player) is None
    if player != table.host or player == table.seats[seat].player or not is_possible:
        return False
    return would_work(game, table, player, life.RemoveSeat(seat=seat))


def _is_welcome(table: AnyTable, player: str, lookups: Lookups) -> bool:
    """It may cost a query, so ask it last."""
    return player in (NEWCOMER, table.host) or not lookups.has_blocked(table.host, player)


def _can_have_rematch(table: AnyTable, player: str, lookups: Lookups) -> bool:
    offered = lookups.rematch_of(table)
    # A block keeps nobody from a rematch that they are already part of.
    if offered and not offered.table.is_member(player) and not _is_welcome(offered.table, player, lookups):
        return False
    return would_admit(offered, player)


def _can_add_bot(game: AnyGame, table: AnyTable) -> bool:
    bots = (life.AddBot.model_validate({"level": level}) for level in game.bots)
    return any(would_work(game, table, table.host, bot) for bot in bots)


def _would_change(table: AnyTable, player: str, visibility: life.Visibility, lookups: Lookups) -> bool:
    details, existing = lookups.details_of(table), lookups.names(publishing.people_to_ask(table))
    try:
        return publishing.with_visibility(details, table, player, visibility, existing) != details
    except Refusal:
        return False


def _can_claim(game: AnyGame, table: AnyTable, player: str, lookups: Lookups) -> bool:
    now = lookups.clocks.now
    # Most answers follow a move, and need not work out the limit.
    if (now - table.asked_at).total_seconds() < settings.IDLE_SECONDS:
        return False
    claimable_at = lookups.clocks.claimable_at(game, table)
    if claimable_at is None or claimable_at > now:
        return False
    return would_work(game, table, player, life.Claim(idle_seconds=settings.IDLE_SECONDS), now)
