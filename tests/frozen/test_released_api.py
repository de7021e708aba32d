"""A client that was made for a released OpenAPI document keeps working."""

import copy
import json
import shutil
from pathlib import Path

import pytest
from django.test import Client

from tests.frozen.release.documents import lost, newly_required, tightened
from tests.frozen.release.files import RELEASES
from tests.system.manual import example, run_shell
from tests.system.servers import Deployment

PLAY = Path(__file__).parents[1] / "clients" / "python" / "play.py"
each_release = pytest.mark.parametrize("release", RELEASES, ids=str)


@pytest.fixture(scope="module")
def document():
    return json.loads(Client().get("/api/schema").content)


@each_release
def test_every_released_route_schema_field_enum_value_and_error_code_is_kept(release, document):
    assert lost(release.document, document) == []


@each_release
def test_no_released_limit_is_stricter(release, document):
    assert tightened(release.document, document) == []


@each_release
def test_no_released_request_needs_a_new_field_or_parameter(release, document):
    assert newly_required(release.document, document) == []


@pytest.mark.tools
@each_release
def test_a_python_client_generated_from_a_released_document_plays_every_game(release, tmp_path):
    with Deployment(tmp_path) as site:
        server = site.serve(wait=False)
        (tmp_path / "openapi.json").write_bytes(release.decompressed("openapi.json"))
        run_shell(example("docs/clients.md", "python"), site)
        shutil.copy(PLAY, tmp_path)
        printed = run_shell(f"python play.py {server.wait_until_ready().url}", site)
    assert printed.splitlines() == ["finished lords-of-color", "finished rainboard", "finished rainbow-world"]


MOVE = ("paths", "/api/v1/matches/{id}/moves", "post")
SCHEMAS = ("components", "schemas")


@pytest.mark.parametrize(
    ("check", "path", "change"),
    [
        pytest.param(lost, MOVE[:-1], {"post": {}}, id="a route"),
        pytest.param(lost, MOVE, {"parameters": []}, id="a parameter"),
        pytest.param(lost, (*MOVE, "responses", "400"), {"x-codes": ["invalid"]}, id="an error code"),
        pytest.param(lost, (*SCHEMAS, "Problem", "properties"), {"title": {}}, id="a field"),
        pytest.param(lost, (*SCHEMAS, "Visibility"), {"enum": ["public"]}, id="an enum value"),
        pytest.param(lost, (*SCHEMAS, "Move"), {"oneOf": []}, id="a member of a union"),
        pytest.param(tightened, (*SCHEMAS, "NewMatch", "properties", "bots"), {"maxItems": 9}, id="a limit"),
        pytest.param(newly_required, (*SCHEMAS, "Bid"), {"required": ["odds"]}, id="a required field"),
    ],
)
def test_the_comparison_finds_a_breaking_change_of(check, path, change):
    node = changed = copy.deepcopy(RELEASES[0].document)
    for key in path:
        node = node[key]
    node.update(change)
    assert check(RELEASES[0].document, changed)
