"""Plays seeded matches until it has an example of every move, event and state."""

from datetime import timedelta
from random import Random

from django.test import override_settings
from msgspec.structs import asdict

from api.openapi import walkthrough
from games import catalog
from games.engine import takeback_events
from games.engine.game import by_type
from games.engine.memory import MemoryMatch
from games.engine.narration import Narrator
from games.engine.scheduling import sight
from games.engine.secrecy import as_seen
from games.engine.table import waiting_for
from games.testing.play import random_move
from tests.client import Player, ok
from tests.contract import operations, variants
from tests.service import play_on, work

MAX_MATCHES = 60
# This event needs six pawns that are blocked at once, which random play does not reach.
NEVER_SEEN = {"MoveSkippedEvent"}
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
# Options that cause a game's rarer events. The matches cycle through them.
OPTIONS = {"rainbow-world": [{"minutes": 2}, {"vote_seconds": 5}, {"cards": 30}]}
NEW_MATCH = {"game": "rainboard", "options": {"setup": "random"}, "max_seats": 2, "seed": "example"}
TEXTS = {"text": "The river runs uphill in spring.", "topic": "Rivers", "reason": "Can a river do that?"}


def played(game, number):
    """The moves and the log of one match in memory. In every third match people play like the bots."""
    options, random = OPTIONS.get(game.id, [{}]), Random(number)
    people = random.randint(game.min_seats, min(game.max_seats, len(NAMES)))
    match = MemoryMatch(game, people, options=options[number % len(options)], seed=f"example {number}")
    moves = []
    while match.table.status == "active" and len(moves) < 1000:
        match.now += timedelta(microseconds=random.randrange(9_000_000))
        if (chosen := random_move(match, random)) is None:
            match.step()
            continue
        seat, move = chosen
        if number % 3 == 2 and game.bots and seat in waiting_for(game, match.table):
            move = game.bots["normal"](sight(game, match.table, seat), random)
        if move.free_text and getattr(move, move.free_text):
            move = move.model_copy(update={move.free_text: TEXTS.get(move.free_text, TEXTS["text"])})
        match.act(seat, move)
        moves.append(move)
    return moves, match


def moves_and_events(game, known):
    move_names, event_names = variants("Move"), variants("Event")
    wanted = {move_names[tag] for tag in game.move_types} | {event_names[tag] for tag in game.event_types}
    wanted -= NEVER_SEEN | known.keys()
    found = {}
    for number in range(MAX_MATCHES):
        moves, match = played(game, number)
        narrator = Narrator(game, match.table, {match.player(seat): name for seat, name in enumerate(NAMES)})
        for move in moves:
            found.setdefault(move_names[move.type], move.model_dump(mode="json"))
        for entry in match.log:
            if event_names[entry.type] not in found:
                seen = as_seen(game, match.table, entry.seat, entry)
                found[event_names[entry.type]] = asdict(seen) | {"text": narrator.tell(seen)}
        if wanted <= found.keys():
            return found
    print(f"{MAX_MATCHES} matches of {game.name} gave no example of {', '.join(wanted - found.keys())}.")
    return found


def position(game, people):
    """A match in its first moves, through the API."""
    players = people[: max(2, game.min_seats)]
    path = players[0].begin(game.id, *players[1:], seed="example")
    play_on(path, *players, moves=3 if game.cooperative else 10)
    return ok(players[0].get(path))


def lifecycle_examples(ada, bo, cy):
    """Examples that moves do not produce: a new host, a redaction, chat, a rematch and a fork."""
    path = ada.open("rainbow-world", bo, cy)
    ok(ada.delete(f"{path}/seats/0"))
    ok(bo.post(f"{path}/start"))
    result = ok(bo.move(path, "write_fact", text=TEXTS["text"]))
    redacted = ok(cy.move(path, "write_fact", text="A slip of the pen."))["events"][0]["version"]
    ok(cy.post(f"{path}/redactions", {"version": redacted}))
    found = {
        "MoveResult": result,
        "StackHistory": ok(bo.get(f"{path}/stacks/1")),
        "Message": ok(bo.post(f"{path}/messages", {"text": "Well played!"})),
        "Problem": bo.move(path, "write_fact").json(),
    }
    for player in (cy, bo):
        if ok(player.get(path))["status"] == "active":
            ok(player.post(f"{path}/resign"))
    ok(bo.post(f"{path}/rematch"))
    fork = ok(bo.post(f"{path}/forks", {"version": redacted}))
    events = bo.events(path) + bo.events(f"/matches/{fork['id']}")
    found |= {variants("Event")[event["type"]]: event for event in reversed(events)}
    return found | {"Audit": ok(bo.get(f"{path}/audit"))}


def correction_examples(ada, bo):
    """Corrections are not among the legal moves, so random play never makes one."""
    path = ada.begin("rainbow-world", bo, seed="example", options={"corrections": True})
    ok(ada.move(path, "write_fact", text="The river runs uphil in spring."))
    ok(bo.move(path, "write_fact", text="Mills stand on every peak."))
    color = ok(bo.move(path, "award", card=1))["events"][0]["data"]["color"]
    ok(ada.move(path, "write_event", text="The river stops.", color=color, covers=1))
    ok(ada.move(path, "merge", card=3, under=2))
    found = {}
    for move in (
        {"type": "amend", "card": 1, "text": TEXTS["text"]},
        {"type": "unmerge", "card": 3, "under": 2},
    ):
        (event,) = ok(ada.move(path, **move))["events"]
        found |= {variants("Move")[move["type"]]: move, variants("Event")[event["type"]]: event}
    return found


def takeback_examples(*people):
    """One request is declined, and the next is agreed."""
    path = people[0].begin("rainboard", people[1], seed="example", takebacks=True)
    for method in ("DELETE", "POST"):
        seat = ok(people[0].get(path))["waiting_for"][0]
        play_on(path, *people, moves=1)
        ok(people[seat].post(f"{path}/takeback"))
        ok(people[1 - seat].request(method, f"{path}/takeback"))
    events = [event for event in people[0].events(path) if event["type"] in by_type(takeback_events.EVENTS)]
    return {variants("Event")[event["type"]]: event for event in events}


def send(player, name, match, body):
    """Call an operation by its id, and let the bot answer."""
    method, path = next((method, path) for method, path, each in operations() if each["operationId"] == name)
    answer = ok(player.request(method, path.removeprefix("/api/v1").format(id=match), body))
    if match:
        work(f"/matches/{match}")
    return answer


def walkthrough_steps():
    steps, player, match = [], Player(), None

    def step(name, body=None):
        steps.append({"operation": name, "body": body, "answer": send(player, name, match, body)})
        return steps[-1]["answer"]

    created = step("create_player", {"name": "Ada"})
    player.token, created["token"] = created["token"], "your-token"
    match = step("create_match", NEW_MATCH)["id"]
    step("add_bot", {"level": "easy"})
    step("start_match", {})
    step("get_match")
    step("make_move", step("list_legal_moves")["moves"][0]["move"])
    step("list_events")
    step("post_message", {"text": "Well played!"})
    step("resign")
    step("export_match")
    step("audit_match")
    return steps


@override_settings(ALLOWED_HOSTS=["testserver"])
def record():
    people = [Player.sign_up(name) for name in NAMES]
    found = lifecycle_examples(*people[:3]) | {"NewMatch": NEW_MATCH}
    found |= correction_examples(*people[:2]) | takeback_examples(*people[:2])
    for game in catalog.current().values():
        found |= moves_and_events(game, found) | {variants("Match")[game.id]: position(game, people)}
    return {name: [found[name]] for name in sorted(found)} | {walkthrough.KEY: walkthrough_steps()}
