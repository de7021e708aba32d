import pytest

from games import catalog
from tests.system.processes import Port
from tests.system.servers import Deployment

pytestmark = pytest.mark.commands


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("demo")) as site:
        yield site


@pytest.fixture(scope="module")
def server(site):
    return site.serve()


@pytest.mark.parametrize("game", catalog.current().values(), ids=catalog.current())
def test_the_demo_prints_every_event_of_a_whole_match_in_order(site, server, game):
    # The name and the address are as people type them.
    printed = site.run("demo", game.name, "--url", f"127.0.0.1:{server.port}/", "--seed", "demo").stdout
    title, *lines, profile, verdict = printed.splitlines()
    assert title.startswith(game.name)
    assert [int(line.split()[0]) for line in lines] == list(range(1, len(lines) + 1))
    assert len(lines) > 15
    address, player = profile.removeprefix("Ada's profile: ").split("#/player/")
    assert (address.rstrip("/"), server.http.get(f"/api/v1/players/{player}").status_code) == (
        server.url,
        200,
    )
    assert verdict.startswith(f"The audit passed: {len(lines)} events")


def test_an_unknown_game_gets_one_line_that_lists_the_games(site, server):
    done = site.run("demo", "chess\x1b[2J", "--url", server.url, check=False)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "rainbow-world" in line
    assert "\x1b" not in line


def test_without_a_server_the_demo_says_so_in_one_line(site):
    port = Port()
    done = site.run("demo", "--url", f"http://127.0.0.1:{port.number}", check=False)
    port.release()
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert f"No server answers at http://127.0.0.1:{port.number}" in line
