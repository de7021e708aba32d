"""`tabletop check-game`."""

import pytest

from games import catalog
from games.testing import checks
from games.testing.command import main
from tests.conformance.small_games import HighCard, changed

GAME = HighCard()
BROKEN = changed(HighCard, rules=2, credit="")


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    # One check is enough to test the command, and much faster.
    monkeypatch.setattr(checks, "CHECKS", [checks.declarations.game_is_named_and_credited])
    games = [GAME]
    monkeypatch.setattr(catalog, "all_versions", lambda: games)
    return games


def test_correct_game_passes(capsys):
    assert main(["high-card"]) == 0
    assert capsys.readouterr().out.endswith("All checks passed.\n")


def test_every_rules_version_is_checked(installed, capsys):
    installed.append(BROKEN)
    assert main(["high-card"]) == 1
    assert "FAILED  game_is_named_and_credited: The game needs a `credit`." in capsys.readouterr().out


def test_rules_flag_chooses_one_version(installed):
    installed.append(BROKEN)
    assert main(["high-card", "--rules", "1"]) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess"], "no installed game has the id 'chess'. The installed games are: high-card."),
        (["high-card", "--rules", "3"], "high-card has no rules version 3. The installed versions are: 1."),
        (["high-card", "--frozen", __file__], f"can't read the folder {__file__}: Not a directory."),
    ],
    ids=["unknown game", "unknown rules", "file as folder"],
)
def test_bad_usage_gets_one_line(arguments, message, capsys):
    assert main(arguments) == 2
    assert capsys.readouterr().err == f"tabletop: {message}\n"


def test_frozen_flag_writes_missing_samples(tmp_path):
    assert main(["high-card", "--frozen", str(tmp_path)]) == 0
    assert len(list(tmp_path.glob("high-card-1-*.json.gz"))) == 3


def test_no_sample_is_written_for_a_game_that_fails(installed, tmp_path):
    installed[:] = [BROKEN]
    assert main(["high-card", "--frozen", str(tmp_path)]) == 1
    assert list(tmp_path.iterdir()) == []


def test_sample_of_a_removed_rules_version_fails(tmp_path, capsys):
    (tmp_path / "high-card-7-finished.json.gz").touch()
    assert main(["high-card", "--frozen", str(tmp_path)]) == 1
    assert "Rules version 7 is not in `GAMES`" in capsys.readouterr().out
