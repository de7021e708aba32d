"""Patches on streams and in the answers to moves, in process. `jsonpatch` applies them."""

import json
from random import Random

import jsonpatch
import pytest

from api.matches.parts import SharedView
from api.streams.match import StreamCursor, next_batches
from games.catalog.rainbow_world.game import RainbowWorld
from games.engine.table import awaited_people
from games.testing.play import filled, pick
from tests import contract
from tests.api.test_secrets import normalized
from tests.api.test_stream_reads import caller
from tests.client import ok
from tests.service import id_of, stored, work
from tests.sse import frames

FLAGS = "legal_moves=true&reasons=true"


def patched(match, patch):
    contract.check_value("MatchPatch", patch)
    assert (patch["base_tag"], patch["base_version"]) == (match["tag"], match["version"])
    result = jsonpatch.apply_patch(match, patch["patch"])
    assert (result["tag"], result["version"]) == (patch["tag"], patch["version"])
    return result


class Followers:
    """A stream with patches for each reader. They share each read, as on a server."""

    def __init__(self, path, *readers):
        self.path, self.matches = path, {}
        version = stored(path).table.version
        self.cursors = {}
        for reader in readers:
            cursor = StreamCursor(None, version, True, wants_reasons=True, wants_patches=True)
            is_player = reader.token.startswith("rt_")
            self.cursors[reader] = cursor._replace(
                **{"caller": caller(reader)} if is_player else {"share": reader.id}
            )
        self.catch_up()

    def catch_up(self):
        """Returns the bytes that each reader got."""
        batches = next_batches(id_of(self.path), tuple(self.cursors.values()))
        for reader, batch in zip(self.cursors, batches, strict=True):
            self.cursors[reader] = batch.cursor
            for frame in frames([batch.frames]):
                if frame.event == "match":
                    assert reader not in self.matches
                    self.matches[reader] = frame.data
                elif frame.event == "patch":
                    self.matches[reader] = patched(self.matches[reader], frame.data)
        return {reader: batch.frames for reader, batch in zip(self.cursors, batches, strict=True)}

    def check(self):
        self.catch_up()
        for reader, match in self.matches.items():
            # As text, so that `true` is not taken for 1.
            assert json.dumps(match) == json.dumps(ok(reader.get(f"{self.path}?{FLAGS}")))


def write(player, path, text="A river runs uphill.", query="", **headers):
    return ok(player.post(f"{path}/moves?{query}", {"type": "write_fact", "text": text}, **headers))


@pytest.mark.parametrize("name", ["rainboard", "lords-of-color", "rainbow-world"])
def test_patches_rebuild_the_match_for_every_seat_and_a_spectator_from_the_lobby_to_the_end(name, ada, bo):
    path, random = ada.open(name, bo), Random(1)
    followers = Followers(path, ada, bo, ada.share(path))
    ok(ada.post(f"{path}/start"))
    for _ in range(20):
        work(path)
        followers.check()
        game, table = stored(path)
        mover = random.choice([each for each in (ada, bo) if each.id in awaited_people(game, table)])
        offered = [choice.move for choice in game.legal_moves(table.state, table.seat_of(mover.id))]
        # Rainbow World would soon end by a vote.
        move = filled(pick([each for each in offered if each.type != "satisfied"], random))
        answer = ok(mover.post(f"{path}/moves?patches=true&{FLAGS}", move.model_dump(mode="json")))
        assert patched(followers.matches[mover], answer["patch"]) == ok(mover.get(f"{path}?{FLAGS}"))
    for player in (bo, ada):
        if stored(path).table.status == "active":
            ok(player.post(f"{path}/resign"))
            followers.check()
    assert {match["status"] for match in followers.matches.values()} == {"finished"}


def test_a_secret_bid_changes_neither_the_content_nor_the_size_of_anyone_elses_patch(ada, bo, cy, clock):
    def frames_of_a_bid(which_token):
        path = ada.begin("lords-of-color", bo, cy)
        followers = Followers(path, ada, bo, cy, ada.share(path))
        seat = followers.matches[ada]["waiting_for"][0]
        bidder = [ada, bo, cy][seat]
        ok(
            bidder.move(
                path, "bid", action=3, token=followers.matches[bidder]["state"]["your_tokens"][which_token]
            )
        )
        return seat, [(len(sent), normalized(sent.decode(), path)) for sent in followers.catch_up().values()]

    (seat, low), (_, high) = frames_of_a_bid(0), frames_of_a_bid(-1)
    assert [reader for reader in range(4) if low[reader] != high[reader]] == [seat]


def test_a_retry_gets_the_whole_match(ada, bo):
    path = ada.begin("rainbow-world", bo)
    first, again = (write(ada, path, query="patches=true", key="once") for _ in range(2))
    assert set(first) == {"events", "signed_head", "patch"}
    assert set(again) == {"events", "signed_head", "match"}
    assert again["match"]["tag"] == first["patch"]["tag"]


def test_a_minimal_answer_has_no_patch(ada, bo):
    path = ada.begin("rainbow-world", bo)
    assert set(write(ada, path, query="patches=true", prefer="return=minimal")) == {"events", "signed_head"}


def test_a_copy_that_is_out_of_date_at_the_same_version_is_not_the_base_of_a_patch(ada, bo):
    path = ada.begin("rainbow-world", bo)
    copy = ok(ada.get(path))
    ok(bo.request("PATCH", "/players/me", {"name": "Bodil"}))
    patch = write(ada, path, query="patches=true")["patch"]
    assert patch["base_version"] == copy["version"]
    assert patch["base_tag"] != copy["tag"]


def test_a_candy_sends_no_card_again(ada, bo, cy):
    path = ada.begin("rainbow-world", bo, cy)
    for writer in (ada, bo) * 5:
        write(writer, path, "Salt. " * 80)
    followers = Followers(path, ada, bo, cy)
    ok(cy.move(path, "award", card=4))
    for sent in followers.catch_up().values():
        assert b"Salt" not in sent
        assert len(sent) < 5000


def test_a_world_is_rendered_once_for_a_move_and_all_its_watchers(ada, bo, cy, monkeypatch):
    path = ada.begin("rainbow-world", bo, cy)
    followers, rendered, view = Followers(path, ada, bo, cy, ada.share(path)), [], RainbowWorld.view
    monkeypatch.setattr(RainbowWorld, "view", lambda *arguments: rendered.append(1) or view(*arguments))
    write(ada, path, query="patches=true")
    followers.check()
    assert len(rendered) == 1


def test_a_patch_takes_a_redacted_text_away_and_does_not_repeat_it(ada, bo):
    path = ada.begin("rainbow-world", bo)
    [event] = write(ada, path, "A secret.")["events"]
    followers = Followers(path, ada, bo)
    ok(ada.post(f"{path}/redactions", {"version": event["version"]}))
    assert b"A secret" not in b"".join(followers.catch_up().values())
    assert followers.matches[bo]["state"]["stacks"][0]["top"]["text"] is None


def test_cached_texts_are_dropped_if_the_log_has_another_event_at_their_version(ada, bo):
    """As after a backup is restored. Here the other log is that of another match."""
    paths = [ada.begin("rainbow-world", bo) for _ in range(2)]
    view = SharedView(stored(paths[0]).game)
    for path, text in zip(paths, ("Lost.", "Written since."), strict=True):
        write(ada, path, text)
        assert json.loads(view.at(stored(path).table).json)["stacks"][0]["top"]["text"] == text
