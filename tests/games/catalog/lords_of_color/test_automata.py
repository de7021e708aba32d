import pytest

from games.catalog.lords_of_color import LORDS_OF_COLOR
from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.moves import Bid, MoveDisk
from games.engine.game import Outcome
from games.engine.memory import MemoryMatch
from tests.games.catalog.lords_of_color.table import CANARY, CELESTE, ORCHID, ScriptedDice, Table


def activating_seats(events):
    return [event.seat for event in events if isinstance(event, ev.AutomatonActivated)]


@pytest.mark.parametrize(
    ("people", "bots", "kinds"),
    [
        (1, [], ["human", "automaton", "automaton"]),
        (2, [], ["human", "human", "automaton"]),
        (1, ["easy"], ["human", "bot", "automaton"]),
        (3, [], ["human", "human", "human"]),
    ],
)
def test_automata_take_the_boards_that_are_left(people, bots, kinds):
    match = MemoryMatch(LORDS_OF_COLOR, people, bots, seed="seats")
    assert [seat.kind for seat in match.table.seats] == kinds
    lords = match.game.view(match.table.state, None, {}).lords
    assert [lord.automaton for lord in lords] == [kind == "automaton" for kind in kinds]


def test_an_automatons_top_card_is_public():
    table = Table(people=1, dice=ScriptedDice([0, 0, 0, 2, 20]))
    lords = table.view().lords
    assert [lord.top_card for lord in lords] == [None, "orchid", "blue"]


def test_an_automaton_starts_with_no_pigments():
    table = Table(people=1)
    lords = table.view().lords
    assert [sum(lord.pigments.amounts) for lord in lords] == [3, 0, 0]


def test_an_automaton_has_no_legal_moves():
    table = Table(people=1)
    assert table.choices(seat=ORCHID) == []


def test_the_dice_pick_an_automatons_action_and_one_of_its_remaining_tokens():
    table = Table(people=1)
    bids = []
    for token, draws in [(1, (5, 1)), (6, (0, 1))]:
        table.play(Bid(action=1, token=token))
        bids += table.automaton(*draws)
        table.automaton()
    assert [(bid.seat, bid.action, bid.sealed.token) for bid in bids] == [(ORCHID, 6, 5), (ORCHID, 1, 8)]


def test_an_automatons_tokens_are_hidden_even_from_its_own_seat():
    table = Table(people=1)
    table.play(Bid(action=1, token=1))
    table.automaton(5, 1)
    assert all(bid.token is None for bid in table.view(ORCHID).bids)
    assert table.view(ORCHID).your_tokens == ()


def test_an_automaton_activates_its_top_card_instead_of_each_action_where_it_bids_highest():
    table = Table(people=2)
    table.bid("4444", "4444", "1236")
    table.finish_round()
    automaton = table.view().lords[CANARY]
    assert automaton.active == ("celeste", "celeste", "orchid", "orchid")
    assert (automaton.top_card, sum(automaton.pigments.amounts)) == ("canary", 0)
    assert table.view().disks == ("grey",) * 3


@pytest.mark.parametrize("action", "123456")
def test_an_automaton_activates_one_card_on_any_action(action):
    table = Table(people=2)
    table.bid("4444", "4444", action * 4)
    table.finish_round()
    assert activating_seats(table.log) == [CANARY]


def test_an_automatons_cards_have_no_effects():
    table = Table(people=2, dice=ScriptedDice([0, 0, 0, 4]))
    table.bid("4444", "4444", "6666")
    assert [event.type for event in table.automaton()] == ["automaton_activated", "bidding_opened"]
    assert table.view().lords[CANARY].active == ("canary",)


def test_an_outbid_automaton_gets_nothing_but_still_takes_up_a_tier():
    table = Table(people=2)
    table.bid("2444", "2222", "2444")
    table.finish_round()
    assert table.pigments == (3, 0, 0)
    assert table.view().lords[ORCHID].pigments.magenta == 8
    assert table.view().lords[CANARY].active == ()


def test_a_lord_outbid_by_an_automaton_takes_the_second_tier():
    table = Table(people=2)
    table.bid("2444", "4444", "2444")
    table.finish_round()
    assert table.pigments == (3 + 2, 0, 0)


def test_a_tied_automaton_acts_in_seat_order_from_the_first_player():
    table = Table(people=1)
    orders = []
    for _ in range(2):
        table.bid("1111", "1111", "1111")
        orders.append([table.decline()[0].seat for _ in range(3)])
    assert orders == [[CELESTE, ORCHID, CANARY], [ORCHID, CANARY, CELESTE]]
    assert activating_seats(table.log) == [ORCHID, CANARY] * 2


def test_a_blocked_automaton_draws_a_new_top_card_and_activates_nothing():
    table = Table(people=2)
    table.bid("6666", "4444", "4446")
    table.play(MoveDisk(source="grey", target="celeste"))
    table.bid("4444", "4444", "1233")
    assert table.automaton(1)[0] == ev.AutomatonBlocked(seat=CANARY, color="celeste", top_card="celeste")
    assert table.automaton(20)[0] == ev.AutomatonBlocked(seat=CANARY, color="celeste", top_card="blue")
    assert table.view().lords[CANARY].active == ()
    assert table.automaton(19)[0] == ev.AutomatonActivated(seat=CANARY, color="blue", top_card="green")


def test_an_automaton_wins_with_its_seventeenth_card():
    table = Table(people=2)
    for _ in range(4):
        table.bid("4444", "4444", "1235")
    table.bid("4444", "4444", "1235")
    assert (len(table.state.lords[CANARY].active), table.outcome) == (16, None)
    table.automaton()
    assert table.outcome == Outcome((CANARY,), "automaton")


def test_play_continues_when_disks_make_an_automaton_unable_to_win():
    table = Table(people=2, max_rounds=12)
    for color in ("celeste", "orchid", "canary"):
        table.bid("6666", "4444", "4446")
        table.play(MoveDisk(source="grey", target=color))
    while not table.outcome:
        table.bid("4444", "4444", "1235")
        for _ in range(4):
            table.automaton(len(table.view().lords[CANARY].deck) - 2)
    assert table.outcome == Outcome((), "round_limit")
    assert len(table.state.lords[CANARY].active) == 15


def test_each_automaton_step_is_logged_as_its_own_command():
    match = MemoryMatch(LORDS_OF_COLOR, bots=["easy"], options={"max_rounds": 5}, seed="log")
    while match.step():
        pass
    steps = [entry for entry in match.log if entry.seat in (1, 2) and entry.type in match.game.event_types]
    steps = [entry for entry in steps if entry.type != "victory_claimed"]
    assert {"bid_placed", "automaton_activated"} <= {entry.type for entry in steps}
    assert {(entry.command["by"], *entry.command["args"]) for entry in steps} == {("automaton",)}
