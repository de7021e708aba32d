from random import Random

import pytest

from events.chain import digest
from games.catalog.lords_of_color import LORDS_OF_COLOR as GAME
from games.catalog.lords_of_color.moves import Bid, Convert, Pass
from games.engine.lifecycle import Resign
from games.engine.memory import MemoryMatch
from games.engine.narration import Narrator
from games.engine.replay import replay
from games.engine.scheduling import sight
from games.engine.secrecy import as_seen
from games.engine.shapes import Refusal
from games.engine.table import waiting_for
from games.testing.play import advance
from tests.games.catalog.lords_of_color.table import CANARY, CELESTE, ORCHID, Table


def bid_in_turn(match, index=0):
    """Make the next bid. Seat 0 bids the token at `index` in its hand, and other seats play automatically."""
    if waiting_for(GAME, match.table) != [0]:
        return match.step()
    return match.act(0, Bid(action=3, token=GAME.view(match.table.state, 0, {}).your_tokens[index]))


def fork_of(state):
    return GAME.forked(state, copy_text=None)


def test_only_its_owner_sees_the_value_of_a_face_down_token():
    table = Table()
    table.play(Bid(action=3, token=7))
    table.play(Bid(action=5, token=2))
    tokens = {seat: [bid.token for bid in table.view(seat).bids] for seat in (CELESTE, ORCHID, CANARY, None)}
    assert tokens == {CELESTE: [7, None], ORCHID: [None, 2], CANARY: [None, None], None: [None, None]}


def test_everyone_sees_who_bid_on_which_action():
    table = Table()
    table.play(Bid(action=3, token=7))
    table.play(Bid(action=5, token=2))
    assert [(bid.seat, bid.action) for bid in table.view().bids] == [(CELESTE, 3), (ORCHID, 5)]
    assert [lord.tokens_left for lord in table.view().lords] == [3, 3, 4]


def test_only_its_owner_sees_the_tokens_left_in_a_hand():
    table = Table()
    table.play(Bid(action=3, token=7))
    table.play(Bid(action=5, token=2))
    assert (table.view(CELESTE).your_tokens, table.view().your_tokens) == ((1, 6, 12), ())


def test_the_twelfth_bid_turns_all_tokens_over():
    assert sorted(bid.token for bid in Table().take(1).view().bids) == list(range(1, 13))


def test_the_reveal_proves_each_bid_against_its_seal():
    match = MemoryMatch(GAME, people=1, seed="reveal")
    for _ in range(12):
        bid_in_turn(match)
    (reveal,) = [entry for entry in match.log if entry.type == "bids_revealed"]
    proofs = {
        bid["version"]: digest({"salt": bid["salt"], "token": bid["token"]}) for bid in reveal.data["bids"]
    }
    assert proofs == {entry.version: entry.seal for entry in match.log if entry.type == "bid_placed"}


def test_a_spectators_copy_of_the_log_replays_to_the_spectators_view():
    match, random = MemoryMatch(GAME, people=2, seed="spectator"), Random(1)
    for _ in range(45):
        advance(match, random)
        copy = replay(GAME, [as_seen(GAME, match.table, None, entry) for entry in match.log])
        assert GAME.view(copy.state, None, {}) == GAME.view(match.table.state, None, {})


def test_narration_names_a_token_only_to_its_owner():
    match = MemoryMatch(GAME, people=1, seed="narration")
    (entry,) = next(entries for _ in range(3) if (entries := bid_in_turn(match))[0].seat == 0)
    narrator = Narrator(GAME, match.table, {match.player(0): "Ada"})
    assert narrator.tell(as_seen(GAME, match.table, None, entry)) == "Ada bid on action 3."
    assert (
        narrator.tell(as_seen(GAME, match.table, 0, entry)) == f"Ada bid {entry.sealed['token']} on action 3."
    )


def test_tokens_left_face_down_show_once_the_match_is_over():
    match = MemoryMatch(GAME, people=1, seed="resigned")
    placed = [bid_in_turn(match)[0].sealed["token"] for _ in range(5)]
    match.act(0, Resign())
    assert [bid.token for bid in GAME.view(match.table.state, None, {}).bids] == placed


@pytest.mark.parametrize("level", GAME.bots)
def test_another_seats_face_down_tokens_change_neither_a_bots_view_nor_its_bids(level):
    low, high = twins = [MemoryMatch(GAME, people=1, bots=[level], seed="twins") for _ in range(2)]
    for _ in range(11):
        bid_in_turn(low, 0)
        bid_in_turn(high, -1)
        assert sight(GAME, low.table, 1) == sight(GAME, high.table, 1)
    bids = [
        {seat: [bid for bid in twin.table.state.bids if bid.seat == seat] for seat in (0, 1)}
        for twin in twins
    ]
    assert bids[0][0] != bids[1][0]
    assert len(bids[0][1]) >= 3
    assert bids[0][1] == bids[1][1]


def test_refusals_change_no_later_roll():
    plain, with_refusals = (MemoryMatch(GAME, people=1, seed="dice") for _ in range(2))
    for _ in range(12):
        for move in (Pass(), Convert(target="cyan", count=99)):
            with pytest.raises(Refusal):
                with_refusals.act(0, move)
        bid_in_turn(plain)
        bid_in_turn(with_refusals)
    assert with_refusals.log == plain.log


def test_a_fork_with_tokens_face_down_starts_the_round_again():
    table = Table().own("celeste").stock(cyan=4)
    table.finish_round()
    start = table.state
    for _ in range(11):
        table.play(table.choices(Bid)[0].move)
        if table.choices(Convert, CELESTE):
            table.play(Convert(target="yellow", count=1), CELESTE)
        assert fork_of(table.state) == start
    assert fork_of(GAME.finished(table.state)) == start


def test_a_fork_after_the_reveal_keeps_the_position():
    match = MemoryMatch(GAME, people=1, seed="fork")
    for _ in range(12):
        bid_in_turn(match)
    position = fork_of(match.table.state)
    assert GAME.view(position, None, {}) == GAME.view(match.table.state, None, {})


def test_a_fork_after_the_reveal_keeps_no_salt():
    match = MemoryMatch(GAME, people=1, seed="fork")
    for _ in range(12):
        bid_in_turn(match)
    position = fork_of(match.table.state)
    assert [bid.salt for bid in position.bids] == [""] * 12
