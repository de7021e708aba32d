"""A takeback restores the position before the asker's last move, and unseals nothing."""

from tests.client import ok
from tests.life.model import expect, is_playing, seat_of

NOT_MOVES = ("takeback_requested", "takeback_agreed", "host_changed")


def check(run, match):
    if not match.now["takebacks"] or match.status != "active":
        return
    readers = [player for player in run.players if match.views[player.id]]
    last = ok(readers[0].get(f"{match.path}/events?after={match.now['version'] - 1}"))["results"][0]
    if last["type"] != "move_taken_back" or not run.is_new("takeback", match.id, last["version"]):
        return
    run.taken["take back", match.game] += 1
    version = last["data"]["restored_version"]
    bots = [seat["seat"] for seat in match.now["seats"] if seat["player"] and seat["player"]["is_bot"]]
    _check_undone(readers[0].events(match.path)[version:], last["seat"], set(bots) - {last["seat"]})
    for player in readers:
        now, then = match.views[player.id], ok(player.get(f"{match.path}?version={version}"))
        for field in ("state", "waiting_for"):
            expect(now[field] == then[field], "takebacks", f"`{field}` is not as it was before the move.")
        seat = seat_of(now, player.id)
        own = {seat["seat"]} if seat and is_playing(seat) else set()
        opened = {event["seat"] for event in player.events(match.path) if event["sealed"]}
        expect(opened <= own, "secrets", f"After a takeback, a reader sees the secrets of seats {opened}.")


def _check_undone(events, seat, bots):
    people = [e for e in events if e["command"] and e["command"]["by"] in ("player", "timeout")]
    moves = [event for event in people if event["type"] not in NOT_MOVES and event["seat"] not in bots]
    is_one_move = moves == events[:1] and events[0]["seat"] == seat
    expect(is_one_move, "takebacks", "It undid something other than the asker's last move and the replies.")
    crossed = {event["type"] for event in events} & {"bids_revealed", "seat_resigned"}
    expect(not crossed, "takebacks", f"It crossed {crossed}.")
