import pytest

from tests.games.packages.distributions import add_game


@pytest.fixture
def board(client, site):
    """The folder of the board of the game `pebbles`."""
    return add_game(site, "pebbles") / "board"


def test_a_board_lists_its_script_and_stylesheet(client, board):
    assert client.get("/boards/pebbles/1/").json() == {
        "script": "/boards/pebbles/1/board.js",
        "stylesheet": "/boards/pebbles/1/board.css",
    }


def test_a_game_without_a_board_lists_nothing(client, site):
    add_game(site, "pebbles", changes="Rules.browser_board = None")
    assert client.get("/boards/pebbles/1/").json() == {"script": None, "stylesheet": None}


def test_a_file_in_a_subfolder_is_served_with_its_type(client, board):
    (board / "art").mkdir()
    (board / "art" / "stone.svg").write_text("<svg/>")
    answer = client.get("/boards/pebbles/1/art/stone.svg")
    assert (answer.content, answer["Content-Type"]) == (b"<svg/>", "image/svg+xml")


def test_a_file_is_sent_again_only_after_it_changes(client, board):
    cached = {"If-None-Match": client.get("/boards/pebbles/1/board.js")["ETag"]}
    assert client.get("/boards/pebbles/1/board.js", headers=cached).status_code == 304
    (board / "board.js").write_text("// New.")
    assert client.get("/boards/pebbles/1/board.js", headers=cached).content == b"// New."


@pytest.mark.parametrize(
    "path",
    ["chess/1/", "pebbles/2/board.js", "pebbles/1/no.js", "pebbles/1/code.py", "pebbles/1/../deck.json"],
)
def test_nothing_else_is_served(client, board, path):
    (board / "code.py").touch()
    (board.parent / "deck.json").touch()
    assert client.get(f"/boards/{path}").status_code == 404
