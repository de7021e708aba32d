import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from api.models.notices import Bookmark
from api.notices import sending
from api.notices.sweep import RETRY_AFTER, sweep
from games.models import Delivery, Match
from tests import contract
from tests.api.notices.post_office import A_WHILE, DAY, HOUR, MINUTE, race, say, take_turn, write
from tests.api.seating.tables import finished, rematch
from tests.client import Player, ok
from tests.games.webhooks.receiver import SECRET
from tests.service import at_once, id_of


def statements_of(job):
    with CaptureQueriesContext(connection) as captured:
        job()
    return [query["sql"].split()[0] for query in captured]


def test_sweeps_at_once_tell_each_player_once(committing, post, ada, bo, cy):
    paths = [ada.begin("rainbow-world", bo, cy) for _ in range(3)]
    post.clock.advance(A_WHILE)
    at_once(sweep, sweep, sweep)
    # A player whom one sweep had locked is left for the next.
    sweep()
    told = [(notice.player, notice.match) for notice in post.sent["push"]]
    assert sorted(told) == sorted((player.id, id_of(path)) for player in (bo, cy) for path in paths)


def test_a_sweep_that_dies_halfway_records_nothing_and_the_next_tells_all(post, world, ada, bo, cy):
    def die(_):
        raise SystemExit

    write(world, ada)
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(sending.CHANNELS["push"], "send", die)
        with pytest.raises(SystemExit):
            post.after()
    assert post.after(MINUTE) == {bo: "activity", cy: "activity"}


def test_changes_made_while_no_worker_ran_are_told_afterwards(post, world, ada, bo, cy):
    post.after(HOUR)
    write(world, ada)
    assert post.after(DAY) == {bo: "activity", cy: "activity"}


def test_a_store_that_was_stopped_for_days_sends_no_old_news(post, world, ada):
    write(world, ada)
    post.after(1)
    assert post.after(3 * DAY) == {}


def test_a_change_that_commits_after_a_later_one_was_swept_is_told(post, clock, world, ada, bo, cy):
    post.after(20)
    clock.advance(-20)
    write(world, ada)
    assert post.after(21) == {bo: "activity", cy: "activity"}


@pytest.mark.parametrize("damage", [{"rules": 99}, {"snapshot": b"damaged"}])
def test_a_match_that_cannot_be_loaded_holds_up_no_other_and_is_tried_again(post, ada, bo, cy, damage):
    row = Match.objects.filter(id=id_of(ada.begin("rainbow-world", bo)))
    sound = row.values(*damage).get()
    row.update(**damage)
    post.clock.advance(1)
    ada.begin("rainbow-world", cy)
    assert post.after() == {cy: "your_turn"}
    post.after(MINUTE)
    row.update(**sound)
    assert post.after(RETRY_AFTER.total_seconds()) == {bo: "your_turn"}


def test_with_no_channel_a_sweep_reads_no_match_and_nobody_gets_a_bookmark(post):
    host = Player.sign_up("Host")
    path = host.begin("rainbow-world", Player.sign_up("Guest"))
    post.watch(path, host)
    assert statements_of(post.after) == ["SELECT", "SELECT"]
    assert not Bookmark.objects.exists()


def test_an_idle_sweep_writes_nothing(post, world):
    post.after(MINUTE)
    assert set(statements_of(post.after)) == {"SELECT"}


@pytest.fixture
def hooks(settings):
    """Takes the bodies of the webhooks out of the outbox."""
    settings.WEBHOOK_URL, settings.WEBHOOK_SECRET = "http://127.0.0.1/never-called", SECRET

    def take():
        rows = Delivery.objects.filter(channel="webhook")
        bodies = [json.loads(row.body) for row in rows]
        rows.delete()
        for body in bodies:
            contract.check_webhook(body)
        return bodies

    return take


def test_by_default_the_webhook_gets_only_turns_and_endings(post, hooks, ada, bo):
    path, first, _ = race(ada, bo)
    take_turn(path, first)
    say(path, first)
    post.after()
    ok(first.post(f"{path}/resign"))
    post.after()
    assert sorted(body["type"] for body in hooks()) == ["match_finished", "your_turn", "your_turn"]


def test_the_webhook_gets_the_kinds_it_asks_for_of_players_without_a_channel(post, hooks, settings):
    settings.WEBHOOK_KINDS = ["request", "activity", "invitation", "clock_low"]
    host, guest = Player.sign_up("Host"), Player.sign_up("Guest")
    path = host.begin("rainbow-world", guest, options={"minutes": 60})
    write(path, host)
    version = ok(host.move(path, "satisfied", value=True))["match"]["version"]
    post.after()
    data = {"match": id_of(path), "game": "rainbow-world", "version": version, "seat": 1, "player": guest.id}
    assert {body["type"]: body["data"] for body in hooks()} == {
        "activity": data,
        "request": data | {"request": "end"},
    }
    post.after(50 * MINUTE)
    assert [body["data"]["deadline"] for body in hooks()] == ["2030-01-01T01:00:00.000000Z"] * 2
    rematch(guest, finished(host, guest)[0])
    post.after()
    assert [(body["type"], body["data"]["player"]) for body in hooks()] == [("invitation", host.id)]


def test_muting_and_watching_hold_back_the_webhooks_new_kinds(post, hooks, settings, ada, bo, cy):
    settings.WEBHOOK_KINDS = ["activity"]
    dee = Player.sign_up("Dee")
    path = ada.begin("rainbow-world", bo, cy, dee)
    ok(bo.post(f"{path}/mute"))
    write(path, ada)
    post.watch(path, dee)
    post.after()
    assert [body["data"]["player"] for body in hooks()] == [cy.id]
