import pytest

from games import catalog
from tests.games.packages.distributions import add_entry_point, add_game
from tests.system.servers import Deployment

SECOND_VERSION = "class Second(Rules):\n    rules = 2\nGAMES.insert(0, Second())\n"
SECOND_TAKE = "from .moves import Take\nclass Grab(Take): pass\nRules.moves = (Take, Grab)\n"


def catalog_error():
    with pytest.raises(catalog.CatalogError) as raised:
        catalog.all_versions()
    return str(raised.value)


def test_an_entry_point_adds_a_game_beside_the_built_in_ones(site):
    add_game(site, "pebbles")
    built_in = {id: catalog.is_built_in(game) for id, game in catalog.current().items()}
    assert (built_in["pebbles"], built_in["rainboard"]) == (False, True)


def test_the_highest_rules_version_is_the_current_one(site):
    add_game(site, "pebbles", changes=SECOND_VERSION)
    assert (catalog.current()["pebbles"].rules, catalog.find("pebbles", 1).rules) == (2, 1)


def test_two_games_may_use_the_same_move_and_event_names(site):
    add_game(site, "pebbles")
    add_game(site, "shells")
    assert {"pebbles", "shells"} <= catalog.current().keys()


def test_two_games_with_one_id_stop_the_server_with_one_line_that_names_both(site, tmp_path):
    add_game(site, "pebbles", id="nim")
    add_game(site, "shells", id="nim")
    with Deployment(tmp_path, PYTHONPATH=str(site)) as deployment:
        done = deployment.run("serve", "--port", "0", check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == (
        "tabletop: two games have the id 'nim': one in pebbles-game (entry point games = pebbles:GAMES), "
        "and one in shells-game (entry point games = shells:GAMES).\n"
    )


def test_a_package_may_not_add_a_version_to_a_built_in_game(site):
    add_game(site, "pebbles", id="rainboard", changes="Rules.rules = 99")
    assert (
        "one in rainbow-tabletop (games.catalog.rainboard:GAMES), and one in pebbles-game" in catalog_error()
    )


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ("import no_such_module", "can't be imported: ModuleNotFoundError: No module named 'no_such_module'"),
        ("def (", "can't be imported: SyntaxError"),
        ("raise ValueError('two\\nlines')", "can't be imported: ValueError: two lines"),
        ("raise SystemExit(0)", "can't be imported: SystemExit"),
        ("del GAMES", "can't be imported: AttributeError"),
        ("GAMES = Rules()", "must be a list of Game instances"),
        ("GAMES = [Rules]", "must be a list of Game instances"),
        ("GAMES *= 2", "lists version 1 of the rules of 'pebbles' twice"),
        ("del Rules.summary", "does not declare summary"),
        ("Rules.id = 'My Game'", "has the id 'My Game'"),
        ("Rules.rules = 0", "versions start at 1"),
        ("Rules.view_shape = dict", "must declare `view_shape` as a subclass of Shape"),
        ("Rules.browser_board = 'board'", "must declare `browser_board` as an instance of Path"),
        ("Rules.browser_board /= 'missing'", "has no board.js in its `browser_board`"),
        ("Rules.takeback_obstacles = {'shown': 'secret'}", "must declare `takeback_obstacles`"),
        (SECOND_TAKE, "has two moves named 'take': Take and Grab"),
    ],
)
def test_a_broken_package_is_named_with_the_reason(site, changes, reason):
    add_game(site, "pebbles", changes=changes)
    message = catalog_error()
    assert "pebbles-game (entry point games = pebbles:GAMES)" in message
    assert reason in message


def test_with_a_broken_package_verify_gives_no_verdict(site, tmp_path):
    add_entry_point(site, "lost-game", "lost:GAMES")
    with Deployment(tmp_path, PYTHONPATH=str(site)) as deployment:
        done = deployment.run("verify", "match.json", check=False)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert line.startswith("tabletop: lost-game (entry point games = lost:GAMES) can't be imported")
