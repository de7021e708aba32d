import pytest

from events import store
from games import catalog, projections
from games.engine.replay import replay
from games.models import Match
from games.projections import snapshots
from tests.client import ok, refusal
from tests.service import at_once, id_of, play_on, stored


@pytest.mark.parametrize("game", catalog.current())
def test_after_each_move_the_snapshot_equals_a_fresh_replay(ada, bo, game):
    path = ada.begin(game, bo)
    for seed in range(30):
        play_on(path, ada, bo, moves=1, seed=seed)
        rules, table = stored(path)
        assert table == replay(rules, store.read(table.id))


def test_an_outdated_snapshot_is_rebuilt_when_it_is_read(ada, bo):
    path = ada.begin("rainboard", bo)
    for route in (path, "/matches"):
        before = ok(ada.get(route))
        Match.objects.update(stamp="an older format", snapshot=b"unreadable")
        assert ok(ada.get(route)) == before
        assert Match.objects.get().stamp == snapshots.stamp(stored(path).game)


def test_a_match_under_rules_that_this_server_lacks_says_so(ada):
    path = ada.open("rainboard")
    Match.objects.update(rules=99)
    assert refusal(ada.get(path)) == (503, "unavailable")


def test_rebuilding_during_play_loses_no_move(committing, ada, bo):
    path = ada.begin("rainbow-world", bo)

    def write():
        for number in range(20):
            ok([ada, bo][number % 2].move(path, "write_fact", text=f"Fact {number}"))

    at_once(write, lambda: [projections.rebuild(id_of(path)) for _ in range(20)])
    game, table = stored(path)
    assert table == replay(game, store.read(table.id))
    assert len(ok(ada.get(f"{path}/stacks"))["results"]) == 20
