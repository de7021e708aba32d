"""Plays a whole match over HTTP, as any client would, and prints its events."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any
from uuid import uuid4

import httpx

from events.chain import Json

# The limits on turns and rounds keep a demo short, with any dice.
SETTINGS: dict[str, Json] = {
    "rainboard": {"bots": ["normal"], "options": {"max_turns": 200}},
    "lords-of-color": {"bots": ["normal"], "options": {"max_rounds": 15}},
}
# A fact of Rainbow World, and the event that ends it.
STORY = [
    ("Seven rivers meet at the city of Prism.", "Prism empties overnight, and only its bridges remain."),
    ("The herders of the north steer by the songs of geese.", "One spring, the geese don't come back."),
    ("Salt is money, and rain is feared.", "Glass coins replace salt, and children dance in the rain."),
]
POLL_SECONDS = 0.05
BOT_TIMEOUT_SECONDS = 120
CLOSED_CLUB = (
    "This club is closed, and the demo signs up players of its own. "
    "Make a code with `tabletop invite --uses 4`, and pass it as --invitation."
)


class Failure(Exception):
    """The message is one sentence for the person at the terminal."""


@dataclass
class Demo:
    http: httpx.Client
    output: Callable[[str], None]
    random: Random
    invitation: str | None = None
    # The people's tokens, by seat.
    tokens: list[str] = field(default_factory=list)
    path: str = ""
    last_printed: int = 0

    def call(self, seat: int | None, path: str, body: Json | None = None) -> Any:
        """A POST if there is a body."""
        headers = {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}
        if body is None:
            response = self.http.get(f"/api/v1{path}", headers=headers)
        else:
            response = self.http.post(
                f"/api/v1{path}", json=body, headers=headers | {"Idempotency-Key": str(uuid4())}
            )
        media_type = response.headers.get("Content-Type")
        if response.is_success and media_type == "application/json":
            return response.json()
        if media_type == "application/problem+json":
            if response.json().get("code") == "invitation_needed":
                raise Failure(
                    f"The invitation was refused. {CLOSED_CLUB}" if self.invitation else CLOSED_CLUB
                )
            raise Failure(f"The server answered {response.status_code}: {response.json().get('detail')}")
        raise Failure(f"{response.url} answered {response.status_code}, and not as Rainbow Tabletop would.")

    def run(self, game_name: str, seed: str | None) -> None:
        game = self.call(None, f"/games/{game_name}")
        self.output(f"{game['name']}. {game['credit']}")
        self.begin(game, seed)
        if game["id"] == "rainbow-world":
            self.build_a_world()
        else:
            self.play_at_random()
        self.print_new_events()
        player = self.call(0, "/players/me")
        self.output(f"{player['name']}'s profile: {self.http.base_url.join('#/player/' + player['id'])}")
        audit = self.call(0, f"{self.path}/audit")
        if not audit["ok"]:
            raise Failure("The match failed its audit.")
        self.output(f"The audit passed: {self.last_printed} events, ending in hash {audit['head']}.")

    def begin(self, game: Json, seed: str | None) -> None:
        settings = SETTINGS.get(game["id"], {})
        names = ["Ada"] if "bots" in settings else ["Ada", "Bo", "Cy", "Di"][: max(2, game["min_seats"])]
        # An older server refuses a field that it does not know.
        code = {"code": self.invitation} if self.invitation else {}
        self.tokens = [self.call(None, "/players", {"name": name} | code)["token"] for name in names]
        match = self.call(0, "/matches", {"game": game["id"], "seed": seed} | settings)
        self.path = f"/matches/{match['id']}"
        for seat in range(1, len(names)):
            self.call(seat, "/matches/join", {"code": match["code"]})
        self.call(0, f"{self.path}/start", {})

    def print_new_events(self) -> None:
        """Print the events after the last printed version."""
        while events := self.call(0, f"{self.path}/events?after={self.last_printed}")["results"]:
            for event in events:
                self.output(f"{event['version']:4}  {event['text']}")
            self.last_printed = events[-1]["version"]

    def legal_moves(self, seat: int) -> list[Json]:
        return [choice["move"] for choice in self.call(seat, f"{self.path}/legal-moves")["moves"]]

    def turns(self) -> Iterator[int]:
        """Yields the seat of the next person to move, until the match is over."""
        version, since = 0, time.monotonic()
        while (match := self.call(0, self.path))["status"] == "active":
            if match["version"] != version:
                version, since = match["version"], time.monotonic()
                self.print_new_events()
            if people := [seat for seat in match["waiting_for"] if seat < len(self.tokens)]:
                yield people[0]
            elif time.monotonic() - since > BOT_TIMEOUT_SECONDS:
                raise Failure("The bots don't move. With Redis, they need `tabletop worker` to be running.")
            else:
                time.sleep(POLL_SECONDS)

    def play_at_random(self) -> None:
        for seat in self.turns():
            moves = self.legal_moves(seat)
            # Converting and passing are nearly always legal, and do not advance the match.
            useful = [move for move in moves if move["type"] not in ("convert", "pass")]
            move = self.random.choice(useful or [move for move in moves if move["type"] == "pass"] or moves)
            filled = {name: STORY[0][0] if value == "" else value for name, value in move.items()}
            self.call(seat, f"{self.path}/moves", filled)

    def build_a_world(self) -> None:
        """Two people take turns. Each card earns the candy that pays for a later event."""
        cards = [self.write(number % 2, "write_fact", fact) for number, (fact, _) in enumerate(STORY)]
        for number, (card, (_, event)) in enumerate(zip(cards, STORY, strict=True), len(STORY)):
            self.write(number % 2, "write_event", event, covers=card)
        for seat in (0, 1):
            self.call(seat, f"{self.path}/moves", {"type": "satisfied", "value": True})

    def write(self, seat: int, type: str, text: str, **fields: int) -> int:
        """Write a card, which the other person then awards. Returns its number."""
        wanted = {"type": type, **fields}.items()
        move = next(move for move in self.legal_moves(seat) if wanted <= move.items())
        card: int = self.call(seat, f"{self.path}/moves", move | {"text": text})["events"][0]["data"]["card"]
        self.call(1 - seat, f"{self.path}/moves", {"type": "award", "card": card})
        self.print_new_events()
        return card
