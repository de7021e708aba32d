from uuid import uuid4

import pytest

from api.models import Block
from api.moderation import blocks
from tests.api.moderation.steps import block, say, write
from tests.api.seating.tables import actions, finished, fork, listed, rematch
from tests.client import Player, ok, refusal
from tests.service import at_once

BLOCKED = (403, "blocked_by_host")


def blocked_by(player):
    return [each["player"] for each in ok(player.get("/players/me/blocks"))["results"]]


def unblock(player, other):
    ok(player.delete(f"/players/me/blocks/{other.id}"))


def test_a_block_is_listed_for_its_maker_alone_and_can_be_repeated(ada, bo):
    assert ok(block(ada, bo)) == ok(block(ada, bo))
    unblock(bo, ada), unblock(bo, bo)
    assert (blocked_by(ada), blocked_by(bo)) == ([{"id": bo.id, "name": "Bo", "is_bot": False}], [])
    unblock(ada, bo), unblock(ada, bo)
    assert blocked_by(ada) == []


def test_only_another_existing_player_can_be_blocked(ada):
    assert refusal(block(ada, ada)) == (400, "invalid")
    assert refusal(block(ada, Player(str(uuid4())))) == (404, "not_found")


def test_blocks_are_bounded(ada, bo, cy, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    ok(block(ada, bo)), ok(block(ada, bo))
    assert refusal(block(ada, cy)) == (409, "too_many")


def test_players_who_block_each_other_can_be_erased_at_once(committing, ada, bo):
    ok(block(ada, bo)), ok(block(bo, ada))
    for answer in at_once(lambda: ada.delete("/players/me"), lambda: bo.delete("/players/me")):
        ok(answer)
    assert not Block.objects.exists()


def test_only_the_blocker_loses_the_talk_and_their_pages_stay_full(ada, bo, cy):
    def pages(reader):
        found = [ok(reader.get(f"{path}/messages?limit=2"))]
        while found[-1]["next"]:
            found.append(ok(reader.get(found[-1]["next"])))
        return [[each["number"] for each in page["results"]] for page in found]

    path = ada.open("rainbow-world", bo, cy)
    for speaker in (bo, ada, bo, cy, ada, bo):
        say(speaker, path)
    ok(block(cy, bo))
    assert pages(cy) == [[2, 4], [5]]
    assert pages(ada) == pages(bo) == [[1, 2], [3, 4], [5, 6]]
    unblock(cy, bo)
    assert pages(cy) == pages(ada)


def test_a_blocked_player_is_offered_no_seat_and_gets_none(ada, bo, cy):
    path = ada.open("rainboard", visibility="public")
    before = ok(ada.get(path))
    ok(block(ada, bo))
    for answer in (ok(bo.get(path)), ok(bo.get(f"/invites/{before['code']}"))):
        assert "join" not in answer["actions"] + answer["can"]
    assert (listed(bo, "joinable"), listed(cy, "joinable")) == ([], [path])
    assert refusal(bo.post(f"{path}/join")) == BLOCKED
    assert refusal(bo.post("/matches/join", {"code": before["code"]})) == BLOCKED
    assert ok(ada.get(path)) == before
    unblock(ada, bo)
    ok(bo.post(f"{path}/join"))


def test_a_block_does_not_reveal_a_private_match(ada, bo):
    ok(block(ada, bo))
    assert refusal(bo.post(f"{ada.open('rainboard')}/join")) == (404, "not_found")


def test_only_the_block_of_the_present_host_counts(ada, bo, cy):
    path = ada.open("rainboard", bo, visibility="public")
    ok(block(bo, cy)), ok(block(cy, ada))
    assert "join" in actions(cy, path)
    ok(ada.post(f"{path}/hand-over", {"seat": 1}))
    assert refusal(cy.post(f"{path}/join")) == BLOCKED


def test_a_blocked_player_cannot_take_a_held_seat(ada, bo):
    old, start = finished(ada, bo)
    ok(block(ada, bo))
    for path in (rematch(ada, old), fork(ada, old, start)):
        assert "join" not in actions(bo, path)
        assert refusal(bo.post(f"{path}/join")) == BLOCKED
    assert listed(bo, "invited") == []
    assert "rematch" not in actions(bo, old)
    assert refusal(bo.post(f"{old}/rematch")) == BLOCKED


def test_a_running_match_goes_on(world, ada, bo):
    ok(block(ada, bo))
    write(bo, world)
    assert ok(bo.post(f"{world}/join"))["you"] == 1


@pytest.mark.parametrize("is_fork", [False, True])
def test_a_blocked_players_invitation_is_hidden_from_the_blocker_alone(ada, bo, cy, is_fork):
    old, start = finished(ada, bo, cy)
    path = fork(bo, old, start) if is_fork else rematch(bo, old)
    ok(block(ada, bo))
    assert (listed(ada, "invited"), listed(cy, "invited")) == ([], [path])
    assert not ok(ada.get(path))["invited"]
    unblock(ada, bo)
    assert listed(ada, "invited") == [path]
