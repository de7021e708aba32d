from tests.client import ok
from tests.life.model import LORDS, RAINBOARD, WORLD, Match

SHORT = {RAINBOARD: {"setup": "random", "max_turns": 10}, LORDS: {"max_rounds": 5}, WORLD: {"cards": 12}}
TURN_SECONDS = 60


def create(run, game):
    random = run.random
    has_had_clock = run.taken["time out", game] > run.taken["claim", game]
    settings = {
        "max_seats": 3 if game == LORDS else random.choice([3, 4]),
        "visibility": random.choice(["private", "public"]),
        "takebacks": game != WORLD and random.random() < 0.8,
        "play": random.random() < 0.7,
        "turn_seconds": None if game == WORLD or has_had_clock or random.random() < 0.4 else TURN_SECONDS,
    }
    open_lobby(run, game, random.choice([1, 2, 2]), settings)


def open_lobby(run, game, guest_count, settings):
    """The guests join at once."""
    host, *guests = run.random.sample(run.players, 1 + guest_count)
    body = {"game": game, "options": SHORT[game], "max_seats": 3} | settings
    answer = ok(host.post("/matches", body))
    for guest in guests:
        ok(guest.post("/matches/join", {"code": answer["code"]}))
    run.diary.append(f"create {answer['id']} {body} with {len(guests)} guests")
    run.taken["create", game] += 1
    run.add(Match(answer, host.id))
