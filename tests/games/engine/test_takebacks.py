from datetime import timedelta
from random import Random

import oysters
import pytest
from oysters.moves import Bid

from games import catalog
from games.engine import takebacks
from games.engine.lifecycle import Resign
from games.engine.memory import MemoryMatch
from games.engine.shapes import Refusal
from games.engine.table import waiting_for
from games.engine.takeback_events import RequestTakeback
from games.testing.play import advance
from tests.conformance import example
from tests.frozen.takeback_forgeries import FORGERIES
from tests.games.engine.forgery import fault

ASK = RequestTakeback()


def started(game, **settings):
    return MemoryMatch(catalog.current()[game], seed="takebacks", takebacks=True, **settings)


def play_until(match, is_found):
    """Play at random until a command's events satisfy `is_found`. Returns the table before it, and them."""
    random = Random(0)
    for _ in range(500):
        before = match.table
        if is_found(entries := advance(match, random)):
            return before, entries
    raise AssertionError("No such command was played.")


def command(by, *types, without=()):
    def is_found(entries):
        found = {entry.type for entry in entries}
        return entries[0].command["by"] == by and found >= set(types) and found.isdisjoint(without)

    return is_found


def reason(match, seat):
    with pytest.raises(Refusal) as refusal:
        match.act(seat, ASK)
    return refusal.value.facts["reason"]


def test_a_move_that_an_interference_decided_stays():
    match = started("rainboard", people=2, options={"setup": "random"})
    _, entries = play_until(match, command("player", "interference"))

    assert reason(match, entries[0].seat) == "roll"


def test_the_next_turns_die_is_no_obstacle_and_is_rolled_afresh():
    match = started("rainboard", people=1, bots=["easy"], options={"setup": "random"})
    before, entries = play_until(
        match, command("player", "pawn_moved", "rolled_to_move", without=["interference"])
    )
    move, dice = match.game.move_types["move"](**entries[0].command["args"]), set()
    for _ in range(6):
        match.act(0, ASK)
        assert match.table.state == before.state
        dice.add(match.act(0, move)[-1].data["die"])

    assert len(dice) > 1


def test_an_interference_in_a_bots_reply_is_no_obstacle():
    match = started("rainboard", people=1, bots=["easy"] * 3, options={"setup": "random"})
    is_reply = command("bot", "interference")
    play_until(match, lambda new: is_reply(new) and any(move.state for move in match.table.last_moves))

    assert match.act(0, ASK)[-1].type == "move_taken_back"


def test_replies_that_are_made_while_the_request_is_open_are_undone_too():
    match = started("rainboard", people=2, bots=["easy"])
    before, _ = play_until(match, lambda new: new[0].seat == 1)
    match.act(1, ASK)
    assert match.step()[0].command["by"] == "bot"
    match.act(0, ASK)

    assert match.table.state == before.state


def test_a_request_lapses_when_a_reply_reveals_the_bids():
    match = started("lords-of-color", people=2)

    def automaton_bids_last(entries):
        return len(match.table.state.bids) == 11 and waiting_for(match.game, match.table) == [2]

    play_until(match, automaton_bids_last)
    match.act(1, ASK)
    match.step()

    assert takebacks.open_request(match.table) is None
    assert reason(match, 1) == "secret"


def test_a_card_that_the_move_drew_is_a_revealed_secret():
    match = MemoryMatch(oysters.GAMES[0], people=2, takebacks=True)
    match.act(0, Bid(pearls=1))

    assert reason(match, 0) == "secret"


def test_a_resignation_ends_the_request_and_later_requests_do_not_wait_for_that_seat():
    match = started("rainboard", people=3)
    [mover] = waiting_for(match.game, match.table)
    advance(match, Random(0))
    match.act(mover, ASK)
    match.act((mover + 1) % 3, Resign())
    assert takebacks.open_request(match.table) is None
    assert reason(match, mover) == "resignation"

    seat = advance(match, Random(0))[0].seat
    assert match.act(seat, ASK)[0].data["waiting_for"] == [mover]


def test_undoing_a_move_out_of_turn_does_not_restart_the_clock():
    match = started("lords-of-color", people=1, turn_seconds=60)

    def conversions():
        return [each.move for each in match.game.legal_moves(match.table.state, 0) if each.move.any_time]

    play_until(match, lambda _: conversions())
    asked_at = match.table.asked_at
    match.now += timedelta(seconds=30)
    match.act(0, conversions()[0])
    match.act(0, ASK)

    assert match.table.asked_at == asked_at


def test_a_seat_cannot_undo_and_repeat_for_ever():
    match = started("rainboard", people=1, bots=["easy"])
    _, entries = play_until(match, command("player"))
    move = match.game.move_types["place_obstacle"](**entries[0].command["args"])
    for _ in range(takebacks.MAX_REQUESTS_PER_SEAT):
        match.act(0, ASK)
        match.act(0, move)

    assert reason(match, 0) == "limit"


def test_a_game_that_declares_no_obstacles_has_no_takebacks():
    with pytest.raises(Refusal, match="Fistful has no takebacks"):
        MemoryMatch(example.load(example.SOURCE), people=2, takebacks=True)


@pytest.mark.parametrize("forge", FORGERIES.values(), ids=FORGERIES)
def test_the_verifier_refuses_a_forged_takeback(forge):
    log, version = forge()

    assert fault(log) == ("rules", version)
