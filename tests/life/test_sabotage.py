"""Each check finds the fault that it is there for, when that fault is put into the server."""

import pytest
from msgspec.structs import replace

from api.guests import ending
from api.matches import actions, presenter
from api.queue import seating
from games.engine import lineups, seat_events, takebacks
from games.engine.held_seats import HeldSeatRules
from games.engine.seating_rules import SeatingRules
from tests.life.checks import endings, guests, invitations, offers, queue, removal, sides
from tests.life.checks import takebacks as takeback_checks
from tests.life.model import RAINBOARD, Broken
from tests.life.plots import ENDED_BY_THE_HOST, Plot, after_a_match, taking_back
from tests.life.steps import queueing


def seats_change_sides(monkeypatch):
    for_fork = lineups.for_fork

    def reversed_lineup(*arguments):
        fields = for_fork(*arguments)
        return fields | {"lineup": fields["lineup"][::-1]}

    monkeypatch.setattr(lineups, "for_fork", reversed_lineup)


def no_seat_is_held(monkeypatch):
    for_rematch = lineups.for_rematch
    monkeypatch.setattr(lineups, "for_rematch", lambda *arguments: for_rematch(*arguments) | {"lineup": []})


def a_lobby_always_offers_a_bot(monkeypatch):
    monkeypatch.setattr(actions, "_can_add_bot", lambda *_: True)


def removal_is_forgotten(monkeypatch):
    monkeypatch.setattr(seat_events, "_with_removed", lambda table, player: table)


def a_withdrawal_is_ignored(monkeypatch):
    monkeypatch.setattr(ending, "withdraw", lambda *_: None)


def the_hosts_end_is_called_abandoned(monkeypatch):
    monkeypatch.setattr(HeldSeatRules, "resign", SeatingRules.resign)


def a_takeback_keeps_the_position(monkeypatch):
    evolve = takebacks.evolve
    monkeypatch.setattr(
        takebacks, "evolve", lambda game, table, *rest: replace(evolve(game, table, *rest), state=table.state)
    )


def a_takeback_unseals_the_log(monkeypatch):
    as_seen = presenter.as_seen

    def careless(game, now, seat, entry):
        return entry if any(each.takebacks_asked for each in now.seats) else as_seen(game, now, seat, entry)

    monkeypatch.setattr(presenter, "as_seen", careless)


@pytest.mark.parametrize(
    ("sabotage", "check", "promise", "plot"),
    [
        (seats_change_sides, sides.check, "sides", after_a_match("fork")),
        (no_seat_is_held, invitations.check, "invitations", after_a_match("rematch")),
        (a_lobby_always_offers_a_bot, offers.check, "offers", Plot(RAINBOARD, ["add a bot"])),
        (removal_is_forgotten, removal.check, "removal", Plot(RAINBOARD, ["remove"])),
        (a_withdrawal_is_ignored, guests.check, "guests", Plot(RAINBOARD, ["invite", "withdraw"])),
        (the_hosts_end_is_called_abandoned, endings.check, "endings", ENDED_BY_THE_HOST),
        (a_takeback_keeps_the_position, takeback_checks.check, "takebacks", taking_back(RAINBOARD)),
        (a_takeback_unseals_the_log, takeback_checks.check, "secrets", taking_back(RAINBOARD)),
    ],
)
def test_a_sabotaged_server_breaks_the_promise(sabotage, check, promise, plot, new_run, monkeypatch):
    sabotage(monkeypatch)
    with pytest.raises(Broken) as broken:
        new_run(0, [check]).follow(plot)
    assert broken.value.promise == promise


def test_a_queue_that_seats_a_table_twice_breaks_the_promise(new_run, monkeypatch):
    start = seating._start_match
    monkeypatch.setattr(seating, "_start_match", lambda entries: start(entries) and start(entries))
    with pytest.raises(Broken, match="queue: Nobody was told"):
        new_run(0, [queue.check]).tell_story(RAINBOARD, queueing.begin)
