from tests.api.takebacks.tables import ask, begin, move
from tests.client import ok


def test_those_who_must_agree_are_told_and_then_the_mover_is_told_of_their_turn(post, ada, bo, cy):
    path, first, second, third = begin(ada, bo, cy)
    post.after()
    move(first, path)
    post.after()

    ok(ask(first, path))
    assert post.after() == {second: "request", third: "request"}
    assert "Later dice are fresh" in post.last[third].body
    ok(ask(second, path))
    assert post.after() == {}
    ok(ask(third, path))
    assert post.after() == {first: "your_turn"}
    move(first, path)
    assert post.after() == {second: "your_turn"}


def test_nobody_is_told_of_the_request_of_a_player_whom_they_have_blocked(post, ada, bo, cy):
    path, first, second, third = begin(ada, bo, cy)
    ok(third.post("/players/me/blocks", {"player": first.id}))
    move(first, path)
    post.after()

    ok(ask(first, path))

    assert post.after() == {second: "request"}
