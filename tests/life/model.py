"""What the test expects of a match, worked out from the steps that were accepted."""

from collections.abc import Callable
from dataclasses import dataclass, field

RAINBOARD, LORDS, WORLD = GAMES = ("rainboard", "lords-of-color", "rainbow-world")


class Broken(AssertionError):
    def __init__(self, promise, detail):
        super().__init__(f"{promise}: {detail}")
        self.promise = promise


def expect(holds, promise, detail):
    if not holds:
        raise Broken(promise, detail)


def owner(seat):
    return seat["player"] and seat["player"]["id"]


def is_playing(seat):
    return bool(seat["player"]) and not (seat["resigned"] or seat["held"])


def is_open(seat):
    return seat["kind"] == "human" and not (seat["player"] or seat["resigned"])


def seat_of(answer, player):
    """The seat of a Match that has this player's id on it, or None."""
    return next((seat for seat in answer["seats"] if owner(seat) == player), None)


def people(answer):
    return {owner(seat) for seat in answer["seats"] if is_playing(seat)}


@dataclass(eq=False)
class Match:
    # The newest answer that any player has had.
    now: dict
    host: str
    source: "Match | None" = None
    # For a fork, its source as it was at the fork's version.
    position: dict | None = None
    # By player, their newest answer, or None if they can't read the match.
    views: dict = field(default_factory=dict)
    # One answer for each version at which it was being played.
    history: dict = field(default_factory=dict)
    # By seat, the player or the bot's level that it must have in a fork.
    sides: dict = field(default_factory=dict)
    held: set = field(default_factory=set)
    watchers: set = field(default_factory=set)
    # By player who is invited by id, who invited them.
    guests: dict = field(default_factory=dict)
    # By removed player, the invite code that they knew.
    removed: dict = field(default_factory=dict)
    # By maker, a client that holds their share.
    shares: dict = field(default_factory=dict)
    ended_by_host: bool = False

    @property
    def id(self):
        return self.now["id"]

    @property
    def path(self):
        return f"/matches/{self.id}"

    @property
    def game(self):
        return self.now["game"]

    @property
    def status(self):
        return self.now["status"]

    @property
    def code(self):
        return next((view["code"] for view in self.views.values() if view and view["code"]), None)

    def offers(self, player, action):
        view = self.views.get(player.id)
        return bool(view) and action in view["actions"]

    def end_lapsed_invitations(self, players):
        """`players` are the ids of those who have not been erased."""
        takes_guests = self.status == "lobby" or (self.status == "active" and self.game == WORLD)
        seated = {owner(seat) for seat in self.now["seats"] if not (seat["held"] or seat["removed"])}
        members = {self.now["host"], *self.watchers, *seated} & players
        self.guests = {
            guest: inviter
            for guest, inviter in self.guests.items()
            if takes_guests and guest in players - members and inviter in members
        }

    def let_go(self, player):
        """The player's seat in a lobby is no longer kept for them. In a world it stays theirs."""
        self.held.discard(player)
        if self.status == "lobby" and self.game != WORLD:
            self.sides = {seat: side for seat, side in self.sides.items() if side != player}


@dataclass
class Attempt:
    """A request that a player could send now."""

    kind: str
    player: object
    method: str
    path: str
    body: dict | None
    is_offered: bool
    # Given a 2xx answer, it asserts that the step has happened, and updates the model.
    accepted: Callable[[dict], None]
    # The name in `actions` that offers it.
    action: str | None = None

    def send(self):
        return self.player.request(self.method, self.path, self.body)


@dataclass
class Happening:
    """A step that is not one request, such as waiting."""

    kind: str
    happen: Callable[[], None]
    is_offered = True


def attempt(kind, match, player, action, route, accepted, body=None):
    """A POST to a route of the match, which `action` offers."""
    path = f"{match.path}/{route}"
    return Attempt(kind, player, "POST", path, body, match.offers(player, action), accepted, action)
