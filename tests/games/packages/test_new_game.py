import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from games.scaffold.command import main
from games.scaffold.names import Names, names_for
from tests.system.servers import clean_environment


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Tic Tac Toe", ("Tic Tac Toe", "tic-tac-toe", "tic_tac_toe")),
        ("tic_tac-toe", ("Tic Tac Toe", "tic-tac-toe", "tic_tac_toe")),
        (" “Liar’s  Café” ", ("Liar’s Café", "liars-cafe", "liars_cafe")),
        ("Pass", ("Pass", "pass", "pass_game")),
        ("Random", ("Random", "random", "random_game")),
        ("Games", ("Games", "games", "games_game")),
    ],
)
def test_a_name_gives_a_title_an_id_and_an_unused_package_name(typed, names):
    assert names_for(typed) == Names(*names)


def test_an_id_can_be_chosen():
    assert names_for("7 Seas", "seven-seas") == Names("7 Seas", "seven-seas", "seven_seas")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (" ", "a name has 1 to 50 printable characters"),
        ("../up", "give a name, not a path"),
        ("7 Seas", "Choose one with --id"),
        ("囲碁", "Choose one with --id"),
        ("Rainboard", "the installed game Rainboard has the id 'rainboard'"),
    ],
)
def test_a_bad_name_is_refused_in_one_line_and_nothing_is_written(name, reason, capsys, tmp_path):
    assert main([name]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert reason in line
    assert list(tmp_path.iterdir()) == []


def test_an_existing_folder_is_left_alone(capsys):
    Path("pebbles").mkdir()
    assert main(["Pebbles"]) == 1
    assert "pebbles already exists" in capsys.readouterr().err
    assert list(Path("pebbles").iterdir()) == []


def test_the_project_declares_its_entry_point():
    main(["Last", "Stone"])
    project = tomllib.loads(Path("last-stone/pyproject.toml").read_text())["project"]
    assert project["entry-points"] == {"rainbow_tabletop.games": {"last-stone": "last_stone:GAMES"}}


def test_the_written_tests_pass_even_with_quotes_in_the_name():
    assert main(['The "Last" Stone']) == 0
    done = subprocess.run(
        [sys.executable, "-m", "pytest"],
        cwd="the-last-stone",
        env=clean_environment() | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
