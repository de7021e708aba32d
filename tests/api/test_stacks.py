"""The card-stack histories, over HTTP."""

from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.catalog.rainbow_world.candy import COLORS
from games.services.rebuilding import rebuild
from games.worlds.models import Card, Stack
from tests.client import ok, refusal
from tests.games.catalog.rainbow_world.table import SAMPLE_GAME, SAMPLE_STACKS, Play, random_play
from tests.service import id_of

# With this seed the dice draw the candies that the booklet's players drew.
BOOKLET_SEED = "booklet-3161"


@pytest.fixture
def sample(ada, bo, cy):
    """The path of the booklet's sample game, played to its last award."""
    path = ada.begin("rainbow-world", bo, cy, seed=BOOKLET_SEED)
    for seat, move, expected in SAMPLE_GAME:
        response = (ada, bo, cy)[seat].move(path, **move)
        if expected in COLORS:
            assert ok(response)["events"][0]["data"]["color"] == expected
        elif expected:
            assert refusal(response) == (422, expected)
        else:
            ok(response)
    return path


def listed(player, path, **query):
    return ok(player.get(f"{path}/stacks?{urlencode(query)}"))["results"]


def card_numbers(stacks):
    return {stack["number"]: [card["number"] for card in stack["cards"]] for stack in stacks}


def version_of(response):
    return ok(response)["events"][0]["version"]


def rows(path):
    return [
        list(model.objects.filter(match=id_of(path)).order_by("number").values()) for model in (Card, Stack)
    ]


def test_the_sample_game_of_the_booklet_ends_with_its_seven_stacks(sample, ada):
    assert list(card_numbers(listed(ada, sample)).items()) == list(SAMPLE_STACKS.items())
    state = ok(ada.get(sample))["state"]
    assert [stack["top"]["number"] for stack in state["stacks"]] == [9, 11, 13, 4, 6, 8, 12]
    assert ([sum(hand.values()) for hand in state["candies"]], state["bowl"]) == ([0, 1, 3], 51)


def test_a_merged_stack_has_the_history_of_all_its_cards(sample, ada):
    merged = ok(ada.get(f"{sample}/stacks/7"))
    assert merged["cards"][0] == {
        "number": 5,
        "kind": "fact",
        "color": None,
        "text": "Queen Éowa rules the Ferry Cities",
        "seat": 0,
        "awarded_by": [1],
        "status": "buried",
        "written_at_version": 12,
        "earlier_texts": [],
        "buried_by": 8,
        "buried_at_version": 22,
    }
    statuses = [(card["status"], card["buried_at_version"]) for card in merged["cards"]]
    assert statuses == [("buried", 22), ("buried", 18), ("true", None)]
    assert ok(ada.get(f"{sample}/stacks/5")) == merged


def test_an_unknown_stack_is_not_found(sample, ada):
    for number in (0, 8, 14, 10**30):
        assert refusal(ada.get(f"{sample}/stacks/{number}")) == (404, "not_found")


def test_filters_keep_whole_stacks(sample, ada):
    for stack in (4, 10):
        ok(ada.move(sample, "set_topic", stack=stack, topic="Géants"))
    for query, numbers in [
        ({"q": " queen  EOWA "}, [7]),
        ({"q": "reeds"}, [2, 6]),
        ({"q": "%"}, []),
        ({"q": ""}, list(SAMPLE_STACKS)),
        ({"topic": "geants"}, [4, 10]),
        ({"topic": "geant"}, []),
        ({"seat": 0}, [1, 2, 7]),
        ({"seat": 9}, []),
        ({"color": "Yellow"}, [10]),
        ({"q": "reeds", "seat": 2}, [6]),
        ({"color": "red", "seat": 0}, []),
        ({"topic": "Géants", "seat": 2}, [10]),
    ]:
        assert card_numbers(listed(ada, sample, **query)) == {
            each: SAMPLE_STACKS[each] for each in numbers
        }, query


def test_search_ignores_accents_but_not_letters(ada, bo):
    path = ada.begin("rainbow-world", bo)
    ok(
        ada.move(
            path, "write_fact", text="Straße, Łódź, Tromsø, Άρης, İzmir, שָׁלוֹם, the queen’s, がっこう, 한"
        )
    )
    for found in ("STRASSE", "lodz", "tromso", "ΑΡΗΣ", "izmir", "שלום", "queen's", "がっこう"):
        assert listed(ada, path, q=found), found
    for missed in ("かっこう", "하"):
        assert not listed(ada, path, q=missed), missed


def test_pages_keep_the_filters(sample, ada):
    first = ok(ada.get(f"{sample}/stacks?seat=2&limit=2"))
    second = ok(ada.get(first["next"]))
    assert [list(card_numbers(page["results"])) for page in (first, second)] == [[3, 6], [7, 10]]
    assert second["next"] is None


def test_stacks_can_be_read_at_a_past_version(sample, ada):
    now = ok(ada.get(sample))["version"]
    assert listed(ada, sample, version=1) == []
    assert card_numbers(listed(ada, sample, version=21, q="queen")) == {5: [5], 7: [7, 8]}
    assert card_numbers(listed(ada, sample, version=22, q="queen")) == {7: [5, 7, 8]}
    (card,) = ok(ada.get(f"{sample}/stacks/5?version=12"))["cards"]
    assert (card["status"], card["awarded_by"], card["buried_by"]) == ("true", [], None)
    assert listed(ada, sample, version=now) == listed(ada, sample)


def test_a_stack_or_version_that_does_not_exist_yet_is_not_found(sample, ada):
    now = ok(ada.get(sample))["version"]
    assert refusal(ada.get(f"{sample}/stacks/5?version=11")) == (404, "not_found")
    assert refusal(ada.get(f"{sample}/stacks?version={now + 1}")) == (404, "not_found")


def test_withdrawn_cards_stay_in_the_histories(ada, bo):
    path = ada.begin("rainbow-world", bo)
    ok(ada.move(path, "write_fact", text="Two suns"))
    color = ok(bo.move(path, "award", card=1))["events"][0]["data"]["color"]
    ok(bo.move(path, "write_fact", text="No moon"))
    ok(ada.move(path, "write_event", text="A mon rises", color=color, covers=2))
    ok(ada.move(path, "withdraw", card=3))
    ok(ada.move(path, "write_fact", text="Tree suns"))
    ok(ada.move(path, "withdraw", card=4))
    statuses = [
        [(card["status"], card["buried_by"]) for card in stack["cards"]] for stack in listed(ada, path)
    ]
    assert statuses == [[("true", None)], [("true", None), ("withdrawn", None)], [("withdrawn", None)]]


def test_redacted_text_is_in_no_row_search_version_or_rebuild(ada, bo):
    path = ada.begin("rainbow-world", bo)
    card = version_of(ada.move(path, "write_fact", text="Regrettable"))
    old_topic = version_of(ada.move(path, "set_topic", stack=1, topic="Regrettable"))
    topic = version_of(ada.move(path, "set_topic", stack=1, topic="Regrettable too"))
    ok(ada.post(f"{path}/redactions", {"version": old_topic}))
    assert listed(bo, path, q="regrettable")[0]["topic"] == "Regrettable too"
    for version in (card, topic):
        ok(ada.post(f"{path}/redactions", {"version": version}))
    ok(bo.move(path, "award", card=1))
    before = rows(path)
    rebuild(id_of(path))
    assert rows(path) == before
    assert "Regrettable" not in str(before)
    for version in ("", card, old_topic, topic):
        (stack,) = listed(bo, path, version=version)
        assert (stack["topic"], stack["cards"][0]["text"]) == (None, None)
        assert listed(bo, path, version=version, q="regrettable") == []
        assert listed(bo, path, version=version, topic="regrettable") == []


@pytest.mark.parametrize("seed", range(2))
def test_after_random_play_the_rows_equal_a_rebuild_and_the_rules(seed, ada, bo, cy):
    """The match in memory has the same seed, and so the same dice."""
    path, play = ada.begin("rainbow-world", bo, cy, seed=str(seed)), Play(seed=str(seed))
    for entry, *_ in random_play(play, seed, 100):
        move = play.game.move_types[entry.command["type"]]
        text = {move.free_text: entry.sealed["text"]} if entry.sealed else {}
        ok((ada, bo, cy)[entry.seat].move(path, entry.command["type"], **entry.command["args"], **text))
    kept, shown = rows(path), listed(ada, path)
    assert sum(bool(stack["merged_into"]) for stack in kept[1]) >= 2
    assert card_numbers(shown) == {
        each.number: [card.number for card in each.cards] for each in play.world.cards.stacks()
    }
    assert shown == listed(ada, path, version=play.table.version)
    Card.objects.filter(number=1).update(text="Spoiled")
    Stack.objects.all().delete()
    rebuild(id_of(path))
    assert (rows(path), listed(ada, path)) == (kept, shown)


def test_a_move_writes_only_the_rows_that_it_changes(sample, ada):
    Card.objects.exclude(number=2).update(status="untouched")
    Stack.objects.exclude(number=2).update(topic="untouched")
    ok(ada.move(sample, "merge", card=12, under=11))
    assert [card.number for card in Card.objects.exclude(status="untouched").order_by("number")] == [2, 11]
    assert Stack.objects.exclude(topic="untouched").get().merged_into == 10


def test_a_move_that_changes_no_card_does_not_query_cards_or_stacks(sample, ada):
    with CaptureQueriesContext(connection) as queries:
        ok(ada.move(sample, "satisfied", value=True))
    assert not [query for query in queries if "games_card" in query["sql"] or "games_stack" in query["sql"]]


@pytest.fixture
def fork(sample, ada, bo, cy):
    """A started fork of the sample game, in which one stack has a topic."""
    topic = version_of(ada.move(sample, "set_topic", stack=5, topic="Royals"))
    for player in (cy, bo):
        ok(player.post(f"{sample}/resign"))
    fork = f"/matches/{ok(ada.post(f'{sample}/forks', {'version': topic + 1}))['id']}"
    for player in (bo, cy):
        ok(player.post(f"{fork}/join"))
    ok(ada.post(f"{fork}/start"))
    return fork


def test_a_fork_inherits_the_stacks(fork, ada, bo, cy):
    ok(bo.move(fork, "write_fact", text="A new chapter"))
    ok(cy.move(fork, "award", card=14))
    assert card_numbers(listed(ada, fork)) == SAMPLE_STACKS | {14: [14]}
    assert list(card_numbers(listed(ada, fork, topic="Royals", q="Éowa"))) == [7]


def test_a_redaction_in_the_source_applies_to_the_stacks_of_a_fork(sample, fork, ada):
    assert listed(ada, fork, q="Éowa")
    ok(ada.post(f"{sample}/redactions", {"version": 12}))
    assert listed(ada, fork, q="Éowa") == []


def test_stacks_are_as_private_as_their_match(ada, bo, stranger):
    private, public = ada.open("rainbow-world"), ada.open("rainbow-world", visibility="public")
    assert listed(ada, private) == listed(stranger, public) == []
    for outsider in (bo, stranger):
        assert refusal(outsider.get(f"{private}/stacks")) == (404, "not_found")


def test_other_games_have_no_stacks(ada):
    assert refusal(ada.get(f"{ada.open('rainboard')}/stacks")) == (404, "not_found")


def test_an_invalid_filter_is_named_in_the_error(ada):
    path = ada.open("rainbow-world")
    for field, value in [
        ("color", "blue"),
        ("seat", "-1"),
        ("q", "x" * 501),
        ("topic", "\0"),
        ("version", "0"),
    ]:
        response = ada.get(f"{path}/stacks?{urlencode({field: value})}")
        assert (refusal(response), response.json()["errors"][0]["field"]) == ((400, "invalid"), field)
