"""Each game is finished on a phone, on PostgreSQL and Redis, with the servers killed in the middle."""

import pytest

from tests.browser.playing import lords_of_color, rainboard, rainbow_world
from tests.browser.visitor import PHONE
from tests.system.servers import Deployment
from tests.system.services import Postgres, Redis

pytestmark = [pytest.mark.services, pytest.mark.tools]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("production")
    with Postgres() as postgres, Redis() as redis, Deployment(folder, postgres, redis) as site:
        worker = site.worker(wait=False)
        yield site.serve(), worker


@pytest.fixture(scope="module")
def server(stack):
    """Replaces the package's embedded server, for `ada` and `visit`."""
    return stack[0]


@pytest.mark.parametrize(
    "game", [lords_of_color, rainboard, rainbow_world], ids=["lords", "rainboard", "world"]
)
def test_a_match_is_finished_across_a_restart_with_no_reload(visit, ada, stack, game):
    visitor = visit(ada, device=PHONE)
    visitor.allow_failed_request("net::ERR_")

    def restart():
        visitor.page.evaluate("window.sawTheRestart = true")
        for process in stack:
            process.kill()
            process.launch()
        for process in stack:
            process.wait_until_ready()

    game.play(visitor, midway=restart)
    assert visitor.page.evaluate("window.sawTheRestart")
    match = ada.match(visitor.match_id)
    assert match["status"] == "finished"
    visitor.sees(match["version"])
    assert ada.get(f"/matches/{match['id']}/audit")["ok"]
