"""Turns a request's filters into a search, and runs it for a caller."""

from datetime import UTC, datetime
from uuid import UUID

from api.catalog.selectors import NoSuchGame, find_game
from api.details.selectors import is_published
from api.guests import selectors as guests
from api.http.caller import Caller
from api.http.problems import Invalid
from api.matches.lookups import Lookups
from api.matches.presenter import MatchPresenter
from api.matches.schemas.requests import MatchFilters
from events.chain import timestamp
from games.engine.faults import Fault
from games.engine.game import AnyGame
from games.engine.shapes import Refusal
from games.selectors.search import Cursor, Order, Reader, Search, find_matches

# So that a cursor of one order is refused in the other.
CURSOR_PREFIXES = {"updated": "", "created": "created-"}


def reader_of(caller: Caller | None) -> Reader:
    player = caller.player if caller else None
    return Reader(player, bool(caller and caller.is_staff), is_published(), guests.invites(player))


def search_of(query: MatchFilters, caller: Caller | None) -> Search:
    if caller is None and (query.mine or query.my_turn or query.invited or query.player == "me"):
        raise Refusal("unauthenticated", "Send a token to list your own matches.")
    if query.since and query.until and query.since > query.until:
        raise Invalid(("until", "It is earlier than `since`."))
    return Search(
        game=game_named(query.game).id if query.game else None,
        player=caller.player if caller and query.player == "me" else query.player,
        since=query.since,
        until=query.until,
        **query.model_dump(include={"status", "mine", "my_turn", "joinable", "invited"}),
    )


def game_named(typed: str, rules: int | None = None) -> AnyGame:
    try:
        return find_game(typed, rules)
    except NoSuchGame as error:
        raise Invalid(Fault(error.field, str(error), "not_allowed", {"allowed": error.allowed})) from None


def write_cursor(cursor: Cursor, order: Order) -> str:
    return f"{CURSOR_PREFIXES[order]}{timestamp(cursor[0])}_{cursor[1]}"


def parse_cursor(text: str, order: Order) -> Cursor:
    at, _, match = text.partition("_")
    pattern = f"{CURSOR_PREFIXES[order]}%Y-%m-%dT%H:%M:%S.%fZ"
    try:
        return datetime.strptime(at, pattern).replace(tzinfo=UTC), str(UUID(match))
    except ValueError:
        raise Invalid(("cursor", "Use the cursor as `next` gave it, with the same `order`.")) from None


def find_page(
    search: Search, caller: Caller | None, limit: int
) -> tuple[list[MatchPresenter], Cursor | None]:
    """One page, and the cursor of the next. A page may be short although another follows it."""
    matches, cursor = find_matches(reader_of(caller), search, limit)
    lookups = Lookups([table for _, table in matches])
    presenters = (MatchPresenter(*match, caller, lookups) for match in matches)
    return [each for each in presenters if is_wanted(each, search)], cursor


def is_wanted(presenter: MatchPresenter, search: Search) -> bool:
    """The query can't tell that the caller was removed or blocked, or is invited to a full match."""
    is_staff = presenter.caller is not None and presenter.caller.is_staff
    hides_unwanted = search.invited or not (
        search.is_plain_list or is_staff or presenter.visibility == "public"
    )
    if not presenter.is_readable or (hides_unwanted and presenter.has_unwanted_invitation):
        return False
    return not search.joinable or "join" in presenter.summary()["can"]
