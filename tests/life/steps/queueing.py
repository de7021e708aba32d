from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.utils import timezone

from tests.client import ok
from tests.life.model import RAINBOARD, WORLD, Happening, Match, expect, people
from tests.life.steps.waiting import pass_time

LIFETIME_SECONDS = 60
KINDS = ("queue", "leave the queue", "wait in the queue")


@dataclass
class Entry:
    """A player's wish for a quick match, from when it is accepted until they are seated or give it up."""

    body: dict
    seen_at: datetime

    @property
    def has_lapsed(self):
        return (timezone.now() - self.seen_at).total_seconds() >= LIFETIME_SECONDS


def begin(run, game):
    """Begins a story with a quick match, once players have come, gone and waited."""
    run.queue = run.queue or {}
    while not (run.story and all(run.taken[kind, game] for kind in KINDS)):
        step = min(_steps(run, game), key=lambda each: (run.taken[each.kind, game], run.random.random()))
        run.diary.append(f"{game}: {step.kind}")
        step.happen()
        run.taken[step.kind, game] += 1


def queue(run, match):
    """New matches would crowd out the rematches and forks of a story that began in a lobby."""
    return () if run.queue is None else _steps(run, match.game)


def _steps(run, game):
    yield Happening("queue", partial(_queue, run, game))
    if _waiting(run):
        yield Happening("leave the queue", partial(_leave, run))
        yield Happening("wait in the queue", partial(_wait, run))


def _waiting(run):
    return [each for each in run.players if each.id in run.queue and not run.queue[each.id].has_lapsed]


def _queue(run, game):
    """One to three players, so that some meet and some are left to wait."""
    body = {"game": game, "seats": 2, "rated": game != WORLD and run.random.random() < 0.5}
    if game == RAINBOARD and not body["rated"] and run.random.random() < 0.5:
        body |= {"seats": 3, "bots_after_seconds": 30}
    for player in run.random.sample(run.players, run.random.choice([1, 2, 3])):
        # Entries of the same moment would be ordered by their random ids.
        run.site.wait(0.001)
        ok(player.post("/queue", body, key=f"{len(run.diary)}"))
        run.queue[player.id] = Entry(body, timezone.now())
        _follow(run)


def _leave(run):
    player = run.random.choice(_waiting(run))
    ok(player.delete("/queue"))
    del run.queue[player.id]


def _wait(run):
    """After a minute any ratings meet, and bots have filled the tables of those who asked for them."""
    for _ in range(2):
        pass_time(run, LIFETIME_SECONDS / 2)
        run.site.sweep_queue()
        _follow(run)
    left = [run.queue[player.id].body for player in _waiting(run)]
    is_stuck = any(left.count(body) >= body["seats"] or "bots_after_seconds" in body for body in left)
    expect(not is_stuck, "queue", f"These could be seated, and still wait: {left}.")


def _follow(run):
    """Those who wait read their entries. A new match becomes part of the story."""
    seated = {}
    for player in _waiting(run):
        answer = player.get("/queue")
        expect(answer.status_code == 200, "queue", "An entry was lost.")
        run.queue[player.id].seen_at = timezone.now()
        if match := answer.json()["match"]:
            seated.setdefault(match, []).append(player)
    for match, players in seated.items():
        answer = ok(players[0].get(f"/matches/{match}"))
        expect(people(answer) == {each.id for each in players}, "queue", "Someone who had gone was seated.")
        for body in (run.queue.pop(each.id).body for each in players):
            got = {"game": answer["game"], "seats": answer["max_seats"], "rated": answer["rated"]}
            expect(got.items() <= body.items(), "queue", f"A player asked for {body}, and got {got}.")
        run.add(Match(answer, answer["host"]))
        run.read(run.story[-1])
