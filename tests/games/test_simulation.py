from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.catalog.rainboard.moves import Teleport
from games.engine.game import Outcome
from games.simulation import AUTOMATA, Entrant, Result, Share, Tally, percentile, simulate
from tests.conformance import example

FISTFUL = example.load(example.SOURCE)
SHORT = ("--option", "setup=random", "--option", " max_turns = 10")


def first_choice(sight, random):
    return sight.choices[0].move


def lawless(sight, random):
    return Teleport(square="a1")


def run(*arguments):
    out = StringIO()
    call_command("simulate", *arguments, stdout=out)
    return out.getvalue()


def results(seed):
    entrants = [Entrant("one", FISTFUL.bots["normal"]), Entrant("two", FISTFUL.bots["normal"])]
    return [
        (each.names, each.outcome, len(each.thinking["one"]))
        for each in simulate(FISTFUL, entrants, {}, seed, 6)
    ]


def test_seats_rotate_and_a_seed_repeats():
    assert [names for names, _, _ in results("a")] == [["one", "two"], ["two", "one"]] * 3
    assert results("a") == results("a") != results("b")


@pytest.mark.parametrize(
    ("count", "out_of", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_the_interval_is_wilsons(count, out_of, interval):
    assert Share(count, out_of).interval() == pytest.approx(interval, abs=1e-4)


def test_percentiles():
    counts = Counter({1: 50, 2: 45, 9: 5})
    assert [percentile(counts, percent) for percent in (50, 51, 95, 96, 100)] == [1, 2, 2, 9, 9]


def test_a_tally_keeps_the_automatas_wins_and_draws_apart_from_the_bots_contest():
    tally = Tally()
    for winners, reason in [((0,), "red"), ((0,), "blue"), ((1,), "red"), ((2,), "automaton"), ((), "limit")]:
        tally.add(Result(["hard", "easy", AUTOMATA], "abc", Outcome(winners, reason), {"hard": [0.002]}))
    assert tally.by_name == {"hard": Share(2, 5), "easy": Share(1, 5), AUTOMATA: Share(1, 5)}
    assert tally.decided == {"hard": Share(2, 3), "easy": Share(1, 3)}
    assert tally.by_seat == {"0": Share(2, 5), "1": Share(1, 5)}
    assert tally.by_role == {"a": Share(2, 5), "b": Share(1, 5)}
    assert tally.endings == {"red": 2, "blue": 1, "automaton": 1, "limit": 1}
    assert tally.thinking == {"hard": {2000: 5}}


def test_the_command_takes_levels_in_any_case_options_and_a_bot_of_ones_own():
    report = run("Rainboard", "EASY", f"{__name__}:first_choice", "--matches", "2", *SHORT)
    rows = [line.split() for line in report.splitlines()]
    assert "matches played: 2" in report
    assert ["turn_limit", "2", "2", "100.0%", "34.2%", "to", "100.0%"] in rows
    assert ["easy", "0", "2", "0.0%", "0.0%", "to", "65.8%"] in rows
    assert "p95" in report


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["chess", "easy"], "'chess' is no game with bots. Choose from: .*rainboard"),
        (["rainbow-world", "easy"], "no game with bots"),
        (["rainboard", "easy"], "takes 2 to 6 bots, and you named 1"),
        (["rainboard", "easy", "grand"], "no bot 'grand'. Choose from: easy, normal, hard"),
        (["rainboard", "easy", "no.such:bot"], "can't be loaded"),
        (["rainboard", "easy", "games.simulation:AUTOMATA"], "is not a function"),
        (["rainboard", "easy", "easy", "--matches", "0"], "from 1 to 1,000,000"),
        (["rainboard", "easy", "easy", "--option", "win"], "NAME=VALUE"),
        (["rainboard", "easy", "easy", "--option", "size=9"], "no option 'size'. It has: win"),
        (["rainboard", "easy", "easy", "--option", "max_turns=1"], "max_turns: .* 10"),
        (["rainboard", "easy", f"{__name__}:lawless"], "move in match 1 was refused"),
    ],
)
def test_a_bad_argument_is_named(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        run(*arguments)
