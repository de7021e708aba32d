import os

import pytest

from games.audit.matches import audit_match
from games.audit.store import store_faults
from tests.life import plots
from tests.life.model import GAMES
from tests.life.steps import queueing

FIRST, _, LAST = os.environ.get("LIFE_SEEDS", "0").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)
KINDS = {
    *("invite", "join as a guest", "decline an invitation", "withdraw"),
    *("create", "join by id", "join by code", "take a held seat", "leave", "decline", "remove"),
    *("free a held seat", "add a bot", "start", "move", "play on", "resign", "end", "hand over", "wait"),
    *("ask for a takeback", "agree to a takeback", "decline a takeback", "take back"),
    *("claim", "time out", "expire", "rematch", "fork", "chat", "erase"),
}


def missing(run):
    return KINDS - {kind for kind, _ in +run.taken}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_promise_holds_after_every_kind_of_step(new_run, seed):
    run = new_run(seed)
    for game in GAMES:
        run.tell_story(game)
    for plot in plots.TAKEBACKS:
        run.follow(plot)
        assert run.taken["take back", plot.game]
    for plot in plots.OTHERS:
        if missing(run) & set(plot.kinds):
            run.follow(plot)
    assert missing(run) == set()
    assert [fault for match in run.matches for fault in audit_match(match.id).faults] == []
    assert list(store_faults()) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_every_promise_holds_in_the_life_of_a_quick_match(new_run, seed):
    run = new_run(seed)
    run.tell_story(GAMES[seed % len(GAMES)], queueing.begin)
    assert [fault for match in run.matches for fault in audit_match(match.id).faults] == []
    assert list(store_faults()) == []
