from collections import Counter
from functools import partial

from api.models.queue import QueueEntry
from api.queue import presence, seating
from games.models import Match, Member
from tests.api.queue.steps import queue
from tests.service import at_once


def test_sweeps_and_cancellations_at_once_seat_each_player_once_or_not_at_all(
    committing, clock, new_player, monkeypatch
):
    monkeypatch.setattr(seating, "seat_at_once", lambda entry: None)
    players = [new_player(f"Player {number}") for number in range(12)]
    for player in players:
        queue(player)
    leavers = players[::4]
    answers = at_once(*(partial(each.delete, "/queue") for each in leavers), *[seating.sweep] * 3)
    gone = {each.id for each, answer in zip(leavers, answers, strict=False) if answer.status_code == 204}
    while presence.waiting().count() > 1:
        seating.sweep()
    entries = dict(QueueEntry.objects.values_list("player", "match"))
    seated = [(player, match) for player, match in entries.items() if match]
    assert entries.keys() == {each.id for each in players} - gone
    assert sorted(Member.objects.values_list("player", "match")) == sorted(seated)
    assert list(Counter(match for _, match in seated).values()) == [2] * Match.objects.count()
