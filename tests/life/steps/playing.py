from functools import partial

from tests.client import ok
from tests.life.model import Attempt, Happening, attempt, expect, is_playing, owner

MOVES_IN_A_ROW = 12


def _awaited(run, answer):
    seats = [answer["seats"][number] for number in answer["waiting_for"]]
    return [run.player(owner(seat)) for seat in seats if is_playing(seat)]


def _pick(run, player, match):
    moves = player.legal_moves(match.path)
    expect(moves, "endings", "The match waits for a player who has no legal move.")
    writes = [move for move in moves if move["type"] in ("write_fact", "resume")]
    move = run.random.choice(writes if writes and run.random.random() < 0.7 else moves)
    return {name: "A river runs uphill." if value == "" else value for name, value in move.items()}


def move(run, match):
    if awaited := _awaited(run, match.now):
        player = run.random.choice(awaited)
        body = _pick(run, player, match)
        yield Attempt("move", player, "POST", f"{match.path}/moves", body, True, partial(_moved, match))


def _moved(match, answer):
    expect(answer["match"]["version"] > match.now["version"], "offers", "A move changed nothing.")


def play_on(run, match):
    if _awaited(run, match.now):
        yield Happening("play on", partial(_play_on, run, match))


def _play_on(run, match):
    """Several moves in a row, so that matches also reach their game's own endings."""
    answer = match.now
    for _ in range(MOVES_IN_A_ROW):
        if awaited := _awaited(run, answer):
            player = run.random.choice(awaited)
            response = player.post(f"{match.path}/moves", _pick(run, player, match))
            expect(response.status_code == 201, "offers", f"A legal move was refused: {response.json()}")
            run.site.work(match.path)
            answer = ok(player.get(match.path))


def chat(run, match):
    for player in run.players:
        yield attempt(
            "chat", match, player, "chat", "messages", partial(_said, match, player), {"text": "Hi"}
        )


def _said(match, player, answer):
    expect(player.id not in match.removed, "removal", "A removed player talked.")
    expect(answer in ok(player.get(f"{match.path}/messages"))["results"], "offers", "The message is missing.")
