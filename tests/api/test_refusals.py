"""A problem has a sentence for the player, and its facts for the program."""

import ast
from pathlib import Path

import pytest

from api.http.error_codes import FACTS_BY_CODE
from api.http.parsing import validated
from api.http.problems import Invalid
from games import catalog
from tests.client import ok, refusal

ROOT = Path(__file__).parents[2]
# Their only variable part is words, and not a number, a name or a time.
WORDS_ONLY = (
    "Only the host can",
    "Nothing was changed.",
    "Passkeys need a host name",
    "{or_the_host(table)}",
)


def test_every_wrong_field_has_its_own_error(ada):
    problem = ada.post("/matches", {"game": "rainboard", "turn_seconds": 1, "bots": ["best"]}).json()
    levels = ["easy", "normal", "hard"]
    assert problem["detail"] == "Item 1 in “bots” must be easy, normal or hard."
    assert problem["facts"] == {"field": "bots.0", "allowed": levels}
    assert problem["errors"][1] == {
        "field": "turn_seconds",
        "message": "This field must be 5 or more.",
        "code": "too_small",
        "facts": {"min": 5},
    }


def test_options_moves_queries_and_headers_are_refused_in_sentences(ada, bo):
    path = ada.begin("lords-of-color", bo)
    answers = [
        ada.move(path, "combine", colors=["red", "blue"], pay={"cyan": "x"}),
        ada.post("/matches", {"game": "rainboard", "options": {"max_turns": 1}}),
        ada.get("/matches?limit=many"),
        ada.post("/matches", {"game": "rainboard"}, idempotency_key="k" * 256),
    ]
    assert [answer.json()["detail"] for answer in answers] == [
        "“Cyan” in “pay” must be a whole number.",
        "“Max turns” in “options” must be 10 or more.",
        "“Limit” must be a whole number.",
        "“Idempotency-Key” can have at most 255 characters.",
    ]


@pytest.mark.parametrize("game", catalog.current().values(), ids=lambda game: game.id)
def test_a_wrong_move_or_option_is_told_what_it_must_be(game):
    """The sentence for errors that have none of their own says only that the field is not valid."""
    messages = set()
    for shape in (*game.moves, game.options_shape):
        for value in (None, True, -1, 1.5, 10**30, "", "?" * 999, [], [0] * 99, {"?": 0}):
            try:
                validated(shape, dict.fromkeys(shape.model_fields, value))
            except Invalid as invalid:
                messages |= {error["message"] for error in invalid.errors}
    assert messages
    assert "This field is not valid." not in messages


def test_a_stale_write_names_both_versions_each_time_it_is_sent(ada, bo):
    path = ada.begin("rainboard", bo)
    facts = {"expected": 1, "current": ok(ada.get(path))["version"]}
    for _ in range(2):
        answer = ada.post(f"{path}/resign?expected_version=1", idempotency_key="once")
        assert (refusal(answer), answer.json()["facts"]) == ((409, "stale_version"), facts)


def test_a_private_match_gives_a_stranger_no_facts(ada, bo, cy):
    path = ada.begin("rainboard", bo)
    for route in ("resign", "moves", "start", "bots", "join", "claim"):
        body = {"bots": {"level": "easy"}, "moves": {"type": "teleport", "square": "a1"}}.get(route, {})
        answer = cy.post(f"{path}/{route}?expected_version=1", body)
        assert (refusal(answer), answer.json()["facts"]) == ((404, "not_found"), {})


def refusals_in_source():
    """Each `Refusal("code", …)` outside the games, which the conformance kit checks."""
    for path in (each for package in ("api", "config", "games") for each in (ROOT / package).rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if "Refusal(" in source and not path.is_relative_to(ROOT / "games/catalog"):
            for node in ast.walk(ast.parse(source)):
                match node:
                    case ast.Call(ast.Name("Refusal"), [ast.Constant(code), detail], facts):
                        yield code, detail, {each.arg for each in facts if each.arg}


def test_a_sentence_with_a_value_has_facts_and_all_are_documented():
    found = list(refusals_in_source())
    assert len(found) > 100
    bare = [
        ast.unparse(detail) for _, detail, facts in found if isinstance(detail, ast.JoinedStr) and not facts
    ]
    assert [text for text in bare if not any(words in text for words in WORDS_ONLY)] == []
    assert [(code, facts) for code, _, facts in found if facts - FACTS_BY_CODE.get(code, {}).keys()] == []
