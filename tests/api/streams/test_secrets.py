"""Readers of one match share reads and frames, so a bid could leak to the wrong seat."""

import json
import re
from contextlib import ExitStack

import pytest

from tests.keys.masking import with_open_signatures
from tests.sse import Watch, events_in

# Ids, times, hashes, salts and invite codes.
INCIDENTAL = re.compile(r'"([0-9a-f-]{32,64}|\d{4}-[\d:.T-]+Z|\w{4}-\w{4})"')


def frames_around_a_bid(host, players, choose, takebacks):
    """The bidder, the token, and the frames of each player, the host and a share, live and as a backlog."""
    match = host.begin("lords-of-color", seed="twins", guests=players, play=False, takebacks=takebacks)
    path, bidder = f"/matches/{match['id']}", players[match["waiting_for"][0]]
    share = bidder.share(match["id"])
    with ExitStack() as stack:

        def watch_all(query):
            everyone = (*players, host, share)
            return {
                "share" if p is share else p.id: stack.enter_context(
                    Watch(p, f"{path}/stream?legal_moves=true{query}")
                )
                for p in everyone
            }

        live = watch_all("")
        seen = {player: watch.until("match") for player, watch in live.items()}
        offered = [choice["move"] for choice in seen[bidder.id][-1].data["legal_moves"]]
        token = choose(move["token"] for move in offered if move["type"] == "bid")
        bidder.post(f"{path}/moves", {"type": "bid", "action": 3, "token": token})
        for asker in (bidder, *(p for p in players if p is not bidder)) if takebacks else ():
            # Each command's frames are read before the next, so that the twins' frames are split alike.
            for player, watch in live.items():
                seen[player] += watch.until("match")
            asker.post(f"{path}/takeback")
        for watches in (live, watch_all("&after=0")):
            for player, watch in watches.items():
                seen[player] += watch.until("match")
    return bidder.id, token, seen


@pytest.mark.parametrize("takebacks", [False, True], ids=["standing", "taken back"])
def test_matches_that_differ_in_one_bid_stream_the_same_to_all_but_the_bidder(notified, takebacks):
    host, *players = (notified.player(name) for name in ("Di", "Ada", "Bo", "Cy"))
    (_, _, low), (bidder, token, high) = (
        frames_around_a_bid(host, players, choose, takebacks) for choose in (min, max)
    )

    def normalized(frames):
        return INCIDENTAL.sub('""', with_open_signatures(json.dumps(frames)))

    assert [player for player in low if normalized(low[player]) != normalized(high[player])] == [bidder]
    for player, frames in high.items():
        opened = [event["sealed"] for event in events_in(frames) if event["sealed"]]
        assert [sealed["token"] for sealed in opened] == ([token, token] if player == bidder else [])
