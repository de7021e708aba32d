import json
from collections import defaultdict
from importlib.resources import files
from types import SimpleNamespace

import jsonschema_rs
import pytest
from django.core.management import call_command

from api.notices.notice import KINDS
from api.openapi import kit
from api.openapi.views import published
from games import catalog
from games.engine import lifecycle
from tests import contract
from tests.client import Player, ok
from tests.clients.recorder import NEVER_SEEN, send
from tests.system.manual import ROOT


@pytest.fixture(scope="module")
def schemas():
    return json.loads(published())["components"]["schemas"]


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from objects_in(item)


def test_the_committed_document_is_current():
    # A bool, because pytest would take minutes to show the difference.
    is_current = (ROOT / "docs/openapi.json").read_text(encoding="utf-8") == published()
    assert is_current, "Run `python -m tests.clients`, and commit docs/openapi.json."


def test_the_kits_committed_types_are_current():
    folder = ROOT / "api/kit/src"
    stale = [name for name, text in kit.sources().items() if (folder / name).read_text("utf-8") != text]
    assert stale == [], "Run `python -m tests.clients`, and commit them."


def test_the_document_describes_every_kind_of_webhook():
    assert set(contract.document()["webhooks"]) == set(KINDS)


def test_the_document_is_valid_openapi_and_made_without_a_warning(tmp_path):
    file = tmp_path / "openapi.json"
    call_command("spectacular", fail_on_warn=True, format="openapi-json", file=file)
    document = json.loads(file.read_bytes())
    assert document["openapi"] == "3.1.0"
    # The command's own `--validate` uses this schema too, with a validator that takes seconds.
    openapi = json.loads((files("drf_spectacular.validation") / "openapi_3_1_schema.json").read_bytes())
    validator = jsonschema_rs.validator_for(openapi)
    validator.validate(document)
    document["paths"]["/api/v1/matches"]["get"]["parameters"][0]["in"] = "nowhere"
    assert not validator.is_valid(document)


def test_anyone_can_fetch_the_document(client):
    assert client.get("/api/schema").json() == json.loads(published())


def test_every_union_has_a_required_tag_and_an_explicit_mapping(schemas):
    unions = [each for each in objects_in(schemas) if "oneOf" in each]
    assert len(unions) >= 5
    for union in unions:
        tag, mapping = union["discriminator"]["propertyName"], union["discriminator"]["mapping"]
        assert sorted(mapping.values()) == sorted(member["$ref"] for member in union["oneOf"])
        for value, target in mapping.items():
            member = schemas[target.rpartition("/")[2]]
            assert tag in member["required"]
            assert member["properties"][tag]["const"] == value


def test_null_is_never_a_type_or_an_enum_value_of_its_own(schemas):
    for each in objects_in(schemas):
        assert None not in each.get("enum", ())
        assert each.get("anyOf", [0, {"type": "null"}])[1:] == [{"type": "null"}]
        assert all(field.get("type") != "null" for field in each.get("properties", {}).values())


def test_fields_with_defaults_are_optional_in_requests_and_required_in_responses(schemas):
    assert schemas["NewMatch"]["required"] == ["game"]
    assert schemas["Combine"]["required"] == ["type", "colors"]
    assert "required" not in schemas["PigmentsInput"]
    assert schemas["Pigments"]["required"] == ["cyan", "magenta", "yellow"]
    assert not any("default" in each for each in objects_in(schemas))


def test_only_request_bodies_are_closed_to_new_fields(schemas):
    bodies = {
        contract.name_in(operation["requestBody"]["content"]["application/json"]["schema"])
        for *_, operation in contract.operations()
        if "requestBody" in operation
    }
    closed = {name for name, schema in schemas.items() if schema.get("additionalProperties") is False}
    assert closed == bodies - {"Move"} | {"PushKeys"}


def test_the_unions_have_every_move_and_event_of_every_game():
    moves = {name for game in catalog.all_versions() for name in game.move_types}
    events = {name for game in catalog.all_versions() for name in game.event_types}
    assert set(contract.variants("Move")) == moves
    assert set(contract.variants("Event")) == events | set(lifecycle.EVENTS)


def test_every_move_event_and_state_has_an_example(schemas):
    members = {name for union in ("Move", "Event", "Match") for name in contract.variants(union).values()}
    missing = {name for name in members if "examples" not in schemas[name]}
    assert missing <= NEVER_SEEN, "Run `python -m tests.clients --record`."


def test_every_example_is_valid(schemas):
    for name, schema in schemas.items():
        for example in schema.get("examples", ()):
            contract.check_value(name, example)


def example_steps():
    """In their order, each operation's id with the examples of its request and its answer."""
    steps = {}
    for *_, operation in contract.operations():
        messages = (operation.get("requestBody", {}), operation["responses"][min(operation["responses"])])
        body, answer = (
            next(iter(each.get("content", {}).get("application/json", {}).get("examples", {}).values()), {})
            for each in messages
        )
        if answer:
            number = int(answer["summary"].removeprefix("Step "))
            steps[number] = operation["operationId"], body.get("value"), answer["value"]
    return [steps[number] for number in range(1, len(steps) + 1)]


def test_the_examples_play_one_match_in_order(db):
    def story(answer):
        return [(each.get("version"), each.get("state"), each.get("text")) for each in objects_in(answer)]

    (name, body, _), *steps = example_steps()
    player, match = Player(token=send(Player(), name, None, body)["token"]), None
    for name, body, shown in steps:
        answer = send(player, name, match, body)
        match = match or answer["id"]
        assert story(answer) == story(shown), f"{name}: run `python -m tests.clients --record`."
    assert {"start_match", "make_move", "resign"} < {name for name, *_ in steps}
    ids = {
        each.get("id") if "seats" in each else each.get("match")
        for each in objects_in([*map(list, steps)])
        if "version" in each
    }
    assert {id for id in ids if isinstance(id, str)} == {steps[0][2]["id"]}


def test_the_document_marks_exactly_the_routes_that_need_no_token(stranger):
    values = defaultdict(lambda: "00000000-0000-0000-0000-000000000000", seat=0, number=1)
    for method, path, operation in contract.operations():
        url = path.removeprefix("/api/v1").format_map(values)
        is_allowed = stranger.request(method, url).status_code != 401
        assert is_allowed == (operation["security"] == [] or {} in operation["security"]), path


def changed(response, status=None, headers=None, **fields):
    return SimpleNamespace(
        status_code=status or response.status_code,
        headers=dict(response.headers) | (headers or {}),
        content=json.dumps(response.json() | fields).encode(),
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"secret": 1}, "'secret' was unexpected"),
        ({"version": "1"}, "version"),
        ({"game": "lords-of-color"}, "LordsOfColor|options"),
        ({"status": 202}, "does not declare 202"),
        ({"headers": {"Location": "/"}}, "does not declare Location"),
        ({"headers": {"Content-Type": "text/html"}}, "text/html"),
    ],
)
def test_the_contract_check_detects_a_response_that_violates_the_document(ada, change, message):
    path = ada.open("rainboard", bots=["easy"])
    response = ada.get(path)
    ok(response)
    with pytest.raises(AssertionError, match=message):
        contract.check("GET", f"/api/v1{path}", changed(response, **change))


def test_the_contract_check_detects_an_undeclared_error_code(stranger):
    with pytest.raises(AssertionError, match="does not declare the code not_host"):
        contract.check("GET", "/api/v1/players/me", changed(stranger.get("/players/me"), code="not_host"))
