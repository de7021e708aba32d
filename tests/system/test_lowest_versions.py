"""The product on the lowest versions that pyproject.toml allows. test_silent_redis.py uses them too."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import Visitor, chromium
from tests.system.installs import ROOT, lowest_install
from tests.system.servers import Deployment
from tests.system.test_install import check_that_it_serves

pytestmark = pytest.mark.tools

DOCUMENT = json.loads((ROOT / "docs/openapi.json").read_bytes())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("lowest"), bin=lowest_install()) as deployment:
        yield deployment


@pytest.fixture(scope="module")
def server(site):
    return site.serve()


def test_the_schema_is_the_committed_document(server):
    answer = server.http.get("/api/schema")
    assert answer.status_code == 200
    # A bare truth, because pytest would take minutes to work out the difference.
    is_equal = answer.json() == DOCUMENT
    assert is_equal


def test_the_docs_show_every_operation_and_open_one(server):
    with chromium() as browser:
        visitor = Visitor(browser, server)
        visitor.page.goto(f"{server.url}/api/docs")
        routes = [*DOCUMENT["paths"].values(), *DOCUMENT["webhooks"].values()]
        expect(visitor.find(".opblock")).to_have_count(sum(map(len, routes)))
        sign_up = visitor.find('.opblock-post:has([data-path="/api/v1/players"])')
        sign_up.locator(".opblock-summary-method").click()
        expect(sign_up.locator(".opblock-section-request-body")).to_contain_text('"name"')
        assert visitor.unexpected_errors() == []


def test_the_embedded_server_plays(site, server):
    check_that_it_serves(site, server)


def test_uvicorn_accepts_an_import_string_as_its_http_protocol(site):
    command = [site.bin / "uvicorn", "--http", "no_such_module:Protocol", "config.asgi:application"]
    done = subprocess.run(command, cwd=site.folder, env=site.env, capture_output=True, text=True)
    assert 'Could not import module "no_such_module"' in done.stderr


@pytest.mark.services
def test_a_worker_on_postgresql_and_redis_moves_automata(tmp_path, postgres, redis):
    with Deployment(tmp_path, postgres, redis, bin=lowest_install()) as site:
        site.worker(wait=False)
        ada = site.serve().player()
        id = ada.begin("lords-of-color", seed="lowest")["id"]
        ada.play(id, moves=10)
        assert "automaton" in {event["command"]["by"] for event in ada.events(id) if event["command"]}
