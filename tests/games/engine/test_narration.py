from datetime import timedelta

import pytest
from msgspec.structs import replace

from games import catalog
from games.engine import lifecycle as life
from games.engine.game import Outcome
from games.engine.labels import Labels
from games.engine.memory import MemoryMatch
from games.engine.narration import Narrator
from games.engine.table import Seat, with_seat
from tests.frozen.samples import sample

NAMES = {MemoryMatch.player(seat): name for seat, name in enumerate(["Ada", "Bo", "Cy"])}


def started(game="rainboard", **settings):
    return MemoryMatch(catalog.current()[game], **settings)


def told(match, entries):
    return [Narrator(match.game, match.table, NAMES).tell(entry) for entry in entries]


def outcome_text(match):
    return Narrator(match.game, match.table, NAMES).tell_outcome(match.table.outcome)


def labels(*names, unseated=None):
    """A name of None is an erased player's, and "bot" stands for a bot."""
    seats = [Seat("bot") if name == "bot" else Seat("human", str(n)) for n, name in enumerate(names)]
    players = {str(n): name for n, name in enumerate(names) if name not in (None, "bot")}
    return Labels(replace(started(people=2).table, seats=tuple(seats)), players | (unseated or {}))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ada", "Bo", "bot"], ["Ada", "Bo", "Bot 3"]),
        (["Ada", "ADA", "Ａｄａ"], ["Ada", "ADA (2)", "Ａｄａ (3)"]),
        (["Ada", "Ada", "Ada (2)"], ["Ada", "Ada (3)", "Ada (2)"]),
        (["Bot 2", "bot"], ["Bot 2 (2)", "Bot 2"]),
        ([None, None], ["A former player", "A former player (2)"]),
        (["\u3164", "\u2800"], ["An unnamed player", "An unnamed player (2)"]),
        (["Ada", "Ada\u202e"], ["Ada", "\u2068Ada\u202e\u202c\u2069 (2)"]),
    ],
)
def test_every_seat_has_a_distinct_label(names, expected):
    assert labels(*names).seats == expected


def test_people_without_a_seat_are_told_apart_and_change_no_seats_label():
    found = labels("Ada", unseated={"a-0001": "ada", "b-0002": "Bo", "c-0002": "Bo", "d-0003": "Cy"})
    assert found.seats == ["Ada"]
    assert [found.of(id) for id in ("a-0001", "b-0002", "c-0002", "d-0003", "e-0004", "d-0003")] == [
        "ada (#0001)",
        "Bo (#0002)",
        "Bo (#0002-2)",
        "Cy",
        "A former player (#0004)",
        "Cy",
    ]


def test_a_timeout_says_that_a_bot_played():
    match = started(people=2, turn_seconds=60)
    entries = match.step()
    name = NAMES[match.player(entries[0].seat)]
    assert told(match, entries)[0].startswith(f"Time ran out. A bot played for {name}. {name} ")


def test_a_move_for_a_resigned_seat_says_that_a_bot_played():
    match = started("lords-of-color", people=3)
    [seat] = match.game.waiting_for(match.table.state)
    match.act(seat, life.Resign())
    assert told(match, match.step())[0].startswith(f"A bot played for {NAMES[match.player(seat)]}. ")


def test_a_bots_own_move_is_not_for_anyone():
    match = started(bots=["easy", "easy"])
    assert told(match, match.step())[0].startswith("Bot ")


def test_a_bot_that_took_over_is_named_as_the_winner():
    match = started("lords-of-color", people=3)
    match.act(1, life.Resign())
    text = Narrator(match.game, match.table, NAMES).tell_outcome(Outcome((1,), "red_challenge"))
    assert text == "The bot that took over from Bo won. Red, Green and Blue were combined."


def drawn(engine):
    match = started(bots=["easy", "easy"], engine=engine)
    match.table = replace(match.table, state=replace(match.table.state, max_turns=1))
    while match.step():
        pass
    return match


def test_a_draw_is_called_a_draw():
    assert outcome_text(drawn(engine=2)) == "The match was a draw. The turn limit was reached."


@pytest.mark.parametrize("game", ["rainboard", "lords-of-color"])
def test_a_win_for_a_resigned_seat_in_engine_1_is_no_draw(game):
    match = sample(f"{game}-1-finished")
    [winner], seats = match.table.outcome.winners, list(match.table.seats)
    seats[winner] = Seat("human", MemoryMatch.player(1), resigned=True)
    narrator = Narrator(match.game, replace(match.table, seats=tuple(seats)), NAMES)
    text = narrator.tell_outcome(Outcome((), match.table.outcome.reason))
    assert text.startswith("Nobody won, because the bot that took over from Bo finished first. ")


def test_a_draw_in_engine_1_is_a_draw_even_if_a_seat_resigned():
    match = drawn(engine=1)
    match.table = with_seat(match.table, 1, Seat("human", match.player(1), resigned=True))
    assert outcome_text(match) == "The match was a draw. The turn limit was reached."


def test_a_cooperative_ending_is_no_draw():
    match = started("rainbow-world", people=2)
    match.act(1, life.Resign())
    assert outcome_text(match).startswith("The match ended. ")


@pytest.mark.parametrize("engine", [1, 2])
def test_a_host_without_a_seat_is_said_to_end_the_match(engine):
    match = started(bots=["easy", "easy"], engine=engine)
    assert told(match, match.act(0, life.Resign())) == ["The host ended the match."]
    assert outcome_text(match) == "The host ended the match."


def test_an_expired_lobby_is_not_called_a_match_that_ended():
    match = started(people=2)
    text = Narrator(match.game, match.table, NAMES).tell_outcome(Outcome((), "expired"))
    assert text == life.ENDINGS["expired"]


def test_a_claim_names_both_people():
    match = started(people=2)
    [absent] = match.game.waiting_for(match.table.state)
    match.now += timedelta(days=1)
    claimant, away = NAMES[match.player(1 - absent)], NAMES[match.player(absent)]
    assert told(match, match.act(1 - absent, life.Claim(idle_seconds=60))) == [
        f"{claimant} made a claim after a long wait, and {away}'s seat was resigned.",
        f"{claimant} won. All other seats resigned.",
    ]


def test_handing_over_names_both_hosts():
    match = started(people=2)
    assert told(match, match.act(0, life.HandOver(seat=1))) == ["Ada made Bo the host."]


def test_an_author_who_returns_takes_their_seat_again():
    match = started("rainbow-world", people=3)
    match.act(2, life.Resign())
    match.act(2, life.Join())
    sentences = told(match, [entry for entry in match.log if entry.seat == 2])
    assert sentences == ["Cy took a seat.", "Cy resigned.", "Cy took their seat again."]
