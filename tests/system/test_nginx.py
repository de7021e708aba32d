"""The manual's proxy set-up, behind a real nginx on a port other than 443."""

import ssl
from types import SimpleNamespace

import httpx
import pytest

from tests.sse import frames
from tests.system.processes import TIMEOUT_SECONDS
from tests.system.proxies import Nginx
from tests.system.servers import Deployment, Server

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    variables = {"TABLETOP_ALLOWED_HOSTS": "127.0.0.1", "TABLETOP_TRUSTED_PROXIES": "1"}
    with Deployment(tmp_path_factory.mktemp("nginx"), TABLETOP_HTTPS="on", **variables) as site:
        yield site


@pytest.fixture(scope="module")
def shared_server(site):
    return site.serve()


@pytest.fixture
def server(shared_server):
    """One test kills it."""
    return shared_server if shared_server.running else shared_server.start()


@pytest.fixture
def nginx(server):
    with Nginx(server) as nginx:
        yield nginx


@pytest.fixture
def ada(nginx):
    url, trust = f"https://127.0.0.1:{nginx.port}", ssl.create_default_context(cafile=nginx.certificate)
    with httpx.Client(base_url=url, verify=trust, timeout=TIMEOUT_SECONDS, trust_env=False) as http:
        yield Server.player(SimpleNamespace(http=http, url=url))


def test_a_next_link_leads_back_through_the_proxy(ada):
    id = ada.begin("rainboard", bots=["easy"], seed="paged")["id"]
    link = ada.get(f"/matches/{id}/events", limit=1)["next"]
    assert link.startswith(f"{ada.server.url}/api/v1/")
    page = ada.server.http.get(link, headers={"Authorization": f"Bearer {ada.token}"}).json()
    assert page["results"][0]["version"] == 2


def test_staff_can_sign_in_to_the_admin(ada, site):
    site.run("staff", ada.id)
    http = ada.server.http
    http.get("/admin/login/")
    form = {"token": ada.token, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
    page = http.post("/admin/login/", data=form, headers={"Origin": ada.server.url}, follow_redirects=True)
    assert (page.status_code, page.url.path) == (200, "/admin/games/match/")


def test_a_streams_frames_are_not_buffered(ada):
    headers = {"Authorization": f"Bearer {ada.token}"}
    with ada.server.http.stream("GET", "/api/v1/players/me/stream", headers=headers) as stream:
        assert next(frames(stream.iter_bytes())).event == "synced"


def test_no_log_holds_a_ticket_or_a_code_even_when_the_server_is_down(ada, server, nginx):
    ticket = ada.post("/players/me/stream-tickets")["ticket"]
    code = ada.post("/matches", {"game": "rainboard"})["code"]
    server.kill()
    for path in f"/invites/{code}", f"/players/me/stream?ticket={ticket}":
        assert ada.request("GET", path).status_code == 502
    nginx.stop()
    logs = "".join((nginx.folder / name).read_text() for name in ("log", "error.log", "access.log"))
    assert [secret for secret in (ticket, code) if secret in logs] == []
