import json
import os
import signal
import subprocess
import sys
from collections import Counter
from copy import copy
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from pydantic import model_validator

from games import catalog
from games.catalog.rainboard.moves import Teleport
from games.engine.game import Outcome
from games.engine.shapes import Shape
from games.exports import verify_command
from games.simulation import AUTOMATA, Result, report
from games.simulation.jobs import play_all
from games.simulation.plan import Plan
from games.simulation.tally import Proportion, Tally, percentile
from tests.system.processes import wait_for
from tests.system.servers import clean_environment

SHORT = ("--option", "setup=random", "--option", " max_turns = 10")


def first_choice(sight, random):
    return sight.choices[0].move


def illegal(sight, random):
    return Teleport(square="a1")


def run(*arguments):
    out = StringIO()
    call_command("simulate", *arguments, stdout=out)
    return out.getvalue()


def report_of(*arguments):
    return json.loads(run("rainboard", *arguments, *SHORT, "--json"))


def results(seed):
    plan = Plan("rainboard", ["easy", "normal"], options=SHORT[1::2], seed=seed, export=True)
    return list(play_all(plan, 3))


def test_the_bots_change_seats_from_match_to_match():
    assert [result.names[0] for result in results("a")] == ["easy", "normal", "easy"]


def test_the_seed_decides_the_matches():
    first, again, other = ([result.export for result in results(seed)] for seed in "aab")
    assert first == again != other


@pytest.mark.parametrize(
    ("count", "out_of", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_the_interval_is_wilsons(count, out_of, interval):
    assert Proportion(count, out_of).interval() == pytest.approx(interval, abs=1e-4)


def test_a_percentile_is_one_of_the_counted_values():
    counts = Counter({1: 50, 2: 45, 9: 5})
    assert [percentile(counts, percent) for percent in (50, 51, 95, 96, 100)] == [1, 2, 2, 9, 9]


def test_a_tally_counts_the_matches_that_a_bot_won_separately():
    tally = Tally()
    for winners, reason in [((0,), "red"), ((0,), "blue"), ((1,), "red"), ((2,), "automaton"), ((), "limit")]:
        tally.add(Result(["hard", "easy", AUTOMATA], "abc", Outcome(winners, reason), {"hard": [0.002]}, 9))
    assert tally.by_name == {"hard": Proportion(2, 5), "easy": Proportion(1, 5), AUTOMATA: Proportion(1, 5)}
    assert tally.decided == {"hard": Proportion(2, 3), "easy": Proportion(1, 3)}
    assert tally.by_seat == {"0": Proportion(2, 5), "1": Proportion(1, 5)}
    assert tally.by_role == {"a": Proportion(2, 5), "b": Proportion(1, 5)}
    assert tally.endings == {"red": 2, "blue": 1, "automaton": 1, "limit": 1}
    assert tally.thinking == {"hard": {2000: 5}}


def test_the_command_takes_levels_in_any_case_options_and_an_imported_bot():
    text = run("Rainboard", "EASY", f"{__name__}:first_choice", "--matches", "2", *SHORT)
    rows = [line.split() for line in text.splitlines()]
    assert "matches played: 2" in text
    assert ["turn_limit", "2", "2", "100.0%", "34.2%", "to", "100.0%"] in rows
    assert ["easy", "0", "2", "0.0%", "0.0%", "to", "65.8%"] in rows
    assert "p95" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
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
        (["rainboard", "easy", f"{__name__}:illegal"], "move in match 1 was refused"),
        (["rainboard", "easy", "easy", "--rules", "99"], "no version 99 of its rules. It has: 1"),
        (["rainboard", "easy", "easy", "--rules", "0"], "--rules: must be a whole number from 1"),
        (["rainboard", "easy", "easy", "--jobs", "0"], "--jobs: must be a whole number from 1 to 61"),
        (["rainboard", "easy", "easy", "--logs", __file__], "Can't make the folder .*: File exists"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)


def test_a_fault_of_the_options_together_is_shown_without_a_field(monkeypatch):
    class Options(Shape):
        @model_validator(mode="after")
        def _refuse(self):
            raise ValueError("These options don't go together.")

    monkeypatch.setattr(catalog.current()["rainboard"], "options_shape", Options)
    with pytest.raises(CommandError, match=r"^Bad option\. These options don't go together\.$"):
        run("rainboard", "easy", "easy")


def test_match_lengths_are_reported_in_moves_and_events():
    tally = Tally()
    for moves, events in [(2, 10), (2, 11), (5, 30)]:
        tally.add(
            Result(["a", "b"], (), Outcome((0,), "won"), {"a": [0.0] * (moves - 1), "b": [0.0]}, events)
        )
    rows = [line.split() for line in report.as_text(catalog.current()["rainboard"], tally).splitlines()]
    assert rows[-2:] == [["moves", "2", "2", "3.0", "5", "5"], ["events", "10", "11", "17.0", "30", "30"]]


def test_the_json_report_has_the_arguments_and_the_results():
    found = report_of("EASY", "easy", "--matches", "2")
    assert (found["game"], found["bots"], found["matches"]) == ("rainboard", ["easy", "easy"], 2)
    assert found["options"] == {"win": "group", "setup": "random", "max_turns": 10}
    assert found["endings"]["turn_limit"] == {
        "count": 1,
        "of": 2,
        "share": 0.5,
        "interval": [0.094529, 0.905471],
    }
    assert found["length"]["moves"]["mean"] * 2 == found["cpu_ms_per_move"]["easy"]["moves"]


def test_the_rules_are_the_newest_unless_a_version_is_named(monkeypatch):
    first = catalog.find("rainboard", 1)
    second = copy(first)
    second.rules = 2
    monkeypatch.setattr(catalog, "all_versions", lambda: (first, second))
    monkeypatch.setattr(catalog, "current", lambda: {"rainboard": second})
    one_match = ("easy", "easy", "--matches", "1")
    assert [report_of(*one_match, *rules)["rules"] for rules in ([], ["--rules", "1"])] == [2, 1]


def test_two_jobs_play_the_same_matches_as_one(tmp_path, monkeypatch):
    monkeypatch.setattr("games.simulation.jobs.QUEUED_PER_JOB", 1)

    def play(jobs):
        found = report_of("easy", "normal", "--matches", "5", "--jobs", jobs, "--logs", tmp_path / jobs)
        del found["cpu_ms_per_move"]
        return found, {file.name: file.read_bytes() for file in (tmp_path / jobs).iterdir()}

    assert play("1") == play("2")


@pytest.mark.parametrize(
    "arguments",
    [("rainboard", "easy", "normal", *SHORT), ("lords-of-color", "easy", "--option", "max_rounds=5")],
    ids=lambda arguments: arguments[0],
)
def test_a_saved_log_is_proved(tmp_path, arguments):
    run(*arguments, "--matches", "1", "--logs", tmp_path / "new" / "logs")
    [file] = (tmp_path / "new" / "logs").iterdir()
    assert file.name == f"{arguments[0]}-1.json"
    assert verify_command.main([str(file)]) == 0


def test_a_saved_log_names_the_level_in_each_seat():
    events = json.loads(results("a")[1].export)["events"]
    assert [event["data"]["level"] for event in events if event["type"] == "seat_taken"] == ["normal", "easy"]


def test_saved_logs_are_never_overwritten(tmp_path):
    (tmp_path / "rainboard-1.json").write_text("mine")
    with pytest.raises(CommandError, match=r"rainboard-1\.json already exists"):
        run("rainboard", "easy", "easy", "--matches", "1", "--logs", tmp_path)
    assert (tmp_path / "rainboard-1.json").read_text() == "mine"


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_shows_the_results_so_far(tmp_path, jobs):
    arguments = ["rainboard", "easy", "easy", *SHORT, "--matches", "9999", "--jobs", jobs, "--json"]
    with subprocess.Popen(
        [Path(sys.executable).with_name("tabletop"), "simulate", *arguments, "--logs", tmp_path],
        env=clean_environment() | {"TABLETOP_DATA_DIR": str(tmp_path / "data")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run that was started in the background ignores Ctrl-C, and its children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_for((tmp_path / "rainboard-0002.json").exists, "the second match")
        finally:
            os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate()
    found = json.loads(output)
    assert (process.returncode, errors, found["interrupted"]) == (130, b"", True)
    assert 1 <= found["matches"] < 9999
