"""A second version of Rainbow World's rules, installed beside the first."""

import pytest
from msgspec.structs import replace
from pydantic import Field, StrictInt

from games.audit.matches import audit_match
from games.catalog.rainbow_world import options, view
from games.catalog.rainbow_world.game import RainbowWorld
from tests import contract, installed
from tests.client import ok, refusal
from tests.service import id_of


class WorldOptions(options.WorldOptions):
    cards: StrictInt = Field(50, ge=2, le=50)
    spare_cards: StrictInt = 0


class WorldView(view.WorldView):
    is_half_written: bool


class SecondRules(RainbowWorld):
    rules = 2
    options_shape = WorldOptions
    view_shape = WorldView

    def initial(self, options, seats, at):
        state, cards = super().initial(options, seats, at), options.cards + options.spare_cards
        return replace(state, cards_left=cards, setup=replace(state.setup, cards=cards))

    def view(self, state, seat, texts):
        shown = super().view(state, seat, texts)
        return WorldView(**dict(shown), is_half_written=state.cards_left <= state.setup.cards / 2)


@pytest.fixture(scope="module", autouse=True)
def _second_rules():
    with installed.also(SecondRules()):
        yield


def finished_world(host, guest, **settings):
    path = host.begin("rainbow-world", guest, **settings)
    ok(host.move(path, "write_fact", text="Rivers run uphill."))
    for player in (host, guest):
        ok(player.move(path, "satisfied", value=True))
    return path


def test_a_game_lists_its_versions(stranger):
    game = ok(stranger.get("/games/rainbow-world"))
    assert (game["rules"], game["rules_versions"]) == (2, [1, 2])


def test_each_version_describes_its_own_options(stranger):
    first, second = (ok(stranger.get(f"/games/rainbow-world?rules={rules}")) for rules in (1, 2))
    assert "spare_cards" not in first["options_schema"]["properties"]
    assert "spare_cards" in second["options_schema"]["properties"]


def test_a_new_match_has_the_newest_rules(ada, bo):
    match = ok(ada.get(ada.begin("rainbow-world", bo, options={"spare_cards": 5})))
    assert (match["rules"], match["state"]["cards_left"]) == (2, 55)


def test_a_host_can_ask_for_older_rules(ada, bo):
    match = ok(bo.get(ada.begin("rainbow-world", bo, rules=1)))
    assert (match["rules"], match["state"]["cards_left"]) == (1, 1000)
    assert "is_half_written" not in match["state"]


def test_older_rules_refuse_a_newer_option(ada):
    response = ada.post("/matches", {"game": "rainbow-world", "rules": 1, "options": {"spare_cards": 5}})
    assert response.json()["errors"][0]["field"] == "options.spare_cards"


def test_rules_that_do_not_exist_are_refused_with_those_that_do(ada):
    response = ada.post("/matches", {"game": "rainbow-world", "rules": 3})
    assert refusal(response) == (400, "invalid")
    assert (
        response.json()["detail"]
        == "“Rules” is not valid. Rainbow World has no version 3 of its rules. Use one of: 1, 2."
    )


def test_the_schema_requires_only_the_fields_that_every_version_has():
    schema = contract.document()["components"]["schemas"]["WorldView"]
    assert "is_half_written" in schema["properties"]
    assert "is_half_written" not in schema["required"]
    assert "cards_left" in schema["required"]


@pytest.mark.parametrize("rules", [1, 2])
def test_every_version_has_stacks_and_a_book(ada, bo, rules):
    path = finished_world(ada, bo, rules=rules)
    [stack] = ok(bo.get(f"{path}/stacks"))["results"]
    assert stack["cards"][0]["text"] == "Rivers run uphill."
    assert "Written by Ada and Bo" in bo.get(f"{path}/export.md").text


@pytest.mark.parametrize("rules", [1, 2])
def test_every_version_passes_the_audit(ada, bo, rules):
    assert audit_match(id_of(finished_world(ada, bo, rules=rules))).faults == []


@pytest.mark.parametrize("rules", [1, 2])
def test_a_fork_keeps_its_rules(ada, bo, rules):
    path = finished_world(ada, bo, rules=rules)
    [written] = [event["version"] for event in bo.events(path) if event["type"] == "fact_written"]
    fork = ok(bo.post(f"{path}/forks", {"version": written}))
    assert fork["rules"] == rules
    assert audit_match(fork["id"]).faults == []


def test_a_rematch_has_the_newest_rules_and_the_options_that_they_accept(ada, bo):
    path = finished_world(ada, bo, rules=1, options={"cards": 900, "vote_seconds": 30})
    rematch = ok(bo.post(f"{path}/rematch"))
    assert (rematch["rules"], rematch["options"]["cards"], rematch["options"]["vote_seconds"]) == (2, 50, 30)
