from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from api.dice import reports
from api.http import throttling
from api.models import Player
from games import catalog
from games.engine.game import Roll
from games.selectors import rolls
from games.services import lobby
from tests.client import ok, refusal
from tests.service import play_on

QUICK = {"setup": "random", "max_turns": 10}


@pytest.fixture(autouse=True)
def repeatable_dice(monkeypatch):
    """Seeded matches are not counted, so the server's own seeds are made repeatable."""
    random = Random(0)
    monkeypatch.setattr(
        lobby, "secrets", SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    )


def logged(events, seat):
    """A seat's rolls in Rainboard by face, read from the events as any client could."""
    faces = []
    for event in events:
        data, is_mover = event["data"], event["seat"] == seat
        if event["type"] == "rolled_for_lead":
            faces += [each["roll"] for each in data["rolls"] if each["seat"] == seat]
        elif event["type"] == "rolled_to_move":
            faces += [data["die"]] * is_mover
        elif event["type"] == "interference":
            faces += [data["mover_roll"]] * is_mover + [data["defender_roll"]] * (data["defender"] == seat)
    return Counter(faces)


def counted(report):
    return Counter({face: count for die in report["dice"] for face, count in enumerate(die["counts"], 1)})


def played(host, *guests, **settings):
    """An unseeded match of ten turns."""
    path = host.begin("rainboard", *guests, seed=None, options=QUICK, **settings)
    play_on(path, host, *guests)
    return path


def dice_of(player, reader, query=""):
    return ok(reader.get(f"/players/{player.id}/dice{query}"))


def test_each_seat_has_every_die_of_the_log(ada, bo):
    path = ada.begin("rainboard", bo, seed="tie 0", options=QUICK | {"max_turns": 70})
    play_on(path, ada, bo)
    events, report = bo.events(path), ok(bo.get(f"{path}/dice"))
    types = Counter(event["type"] for event in events)
    assert types["rolled_for_lead"] > 1
    assert types["interference"] > 0
    assert [counted(seat) for seat in report["seats"]] == [logged(events, 0), logged(events, 1)]
    assert [(seat["label"], seat["player"]) for seat in report["seats"]] == [("Ada", ada.id), ("Bo", bo.id)]
    assert report["text"] == "Nothing here is unusual for fair dice."
    for words in ("host chose the seed", "With 2 seats", "tabletop verify"):
        assert words in " ".join(report["notes"])


def test_a_lobby_has_no_rolls_and_a_new_match_too_few(ada, bo):
    path = ada.open("rainboard", bo)
    assert ok(ada.get(f"{path}/dice"))["text"] == "There are no rolls to count."
    ok(ada.post(f"{path}/start"))
    report = ok(ada.get(f"{path}/dice"))
    assert report["text"] == "There are too few rolls to judge."
    assert "across matches" in " ".join(report["notes"])


def test_only_the_bids_of_automata_are_rolls(ada, bo):
    path = ada.begin("lords-of-color", bo)
    play_on(path, ada, bo, moves=6)
    bids = Counter(
        e["data"]["action"] for e in ada.events(path) if (e["type"], e["seat"]) == ("bid_placed", 2)
    )
    assert bids
    assert [counted(seat) for seat in ok(bo.get(f"{path}/dice"))["seats"]] == [Counter(), Counter(), bids]


def test_a_game_without_dice_says_so(ada, bo):
    path = ada.begin("rainbow-world", bo, seed=None)
    report = ok(ada.get(f"{path}/dice"))
    assert (report["counted"], report["seats"]) == (True, [])
    assert "rolls no dice" in report["text"]
    assert dice_of(ada, ada)["left_out"]["diceless_matches"] == 1


def test_a_game_that_does_not_report_its_dice_gets_no_counts(ada, bo, monkeypatch):
    monkeypatch.setattr(catalog.current()["rainboard"], "dice_events", None)
    report = ok(ada.get(f"{ada.begin('rainboard', bo, seed=None)}/dice"))
    assert (report["counted"], report["seats"]) == (False, [])
    assert "does not report its dice" in report["text"]
    assert "Left out: 1 match whose game does not report its dice." in dice_of(ada, ada)["notes"]


def test_a_sealed_die_is_counted_only_for_those_who_may_read_it(
    ada, bo, cy, new_player, stranger, monkeypatch
):
    def secret_tokens(event, seats):
        return [Roll(event.seat, event.sealed.token, sides=12)] if event.sealed else []

    monkeypatch.setattr(catalog.current()["lords-of-color"], "rolls_in", secret_tokens)
    staff = new_player("Staff")
    Player.objects.filter(id=staff.id).update(is_staff=True)
    path = ada.begin("lords-of-color", bo, cy, visibility="public")
    play_on(path, ada, bo, cy, moves=3)

    def seen_by(reader):
        in_match = ok(reader.get(f"{path}/dice"))["seats"][0]
        return counted(in_match).total(), counted(dice_of(ada, reader)).total()

    shared = ada.share(path)
    assert ok(shared.get(f"{path}/dice")) == ok(stranger.get(f"{path}/dice"))
    assert [seen_by(reader) for reader in (ada, bo, stranger, staff)] == [(1, 1), (0, 0), (0, 0), (0, 0)]
    for player in (bo, cy):
        ok(player.post(f"{path}/resign"))
    assert seen_by(stranger) == (1, 1)


def test_a_player_is_counted_in_whichever_seat_they_had(ada, bo, monkeypatch):
    monkeypatch.setattr(rolls, "MATCHES_PER_QUERY", 2)
    seats = {played(ada, bo): 0, played(bo, ada): 1, played(ada, bo): 0}
    ada.open("rainboard", seed=None)
    ada.begin("rainboard", seed=None, play=False, bots=["easy", "easy"])
    report = dice_of(ada, bo)
    assert counted(report) == sum((logged(ada.events(path), seat) for path, seat in seats.items()), Counter())
    assert (report["name"], report["matches"], report["limit_reached"]) == ("Ada", 3, False)
    assert dice_of(ada, ada) == report


def test_private_matches_count_only_for_those_who_may_read_them(ada, bo, cy, stranger):
    private = played(ada, bo)
    ada.begin("rainboard", bo)
    assert refusal(cy.get(f"{private}/dice")) == (404, "not_found")
    hidden = dice_of(ada, cy)
    assert (hidden["name"], hidden["dice"], any(hidden["left_out"].values())) == (None, [], False)
    public = played(ada, bo, visibility="public")
    assert counted(dice_of(ada, cy)) == counted(dice_of(ada, stranger)) == logged(ada.events(public), 0)
    Player.objects.filter(id=cy.id).update(is_staff=True)
    assert dice_of(ada, cy)["matches"] == 2


def test_a_share_counts_the_dice_of_its_own_match_only(ada, bo):
    path, other = ada.begin("rainboard", bo), ada.begin("rainboard", bo)
    shared = bo.share(path)
    assert ok(shared.get(f"{path}/dice")) == ok(bo.get(f"{path}/dice"))
    assert refusal(shared.get(f"{other}/dice")) == (404, "not_found")
    assert refusal(shared.get(f"/players/{bo.id}/dice")) == (403, "forbidden")


def test_seeded_matches_are_left_out(ada, bo):
    ada.begin("rainboard", bo, seed="lucky")
    report = dice_of(ada, ada)
    assert (report["dice"], report["matches"], report["left_out"]["seeded_matches"]) == ([], 0, 1)
    assert "Left out: 1 match with a seed that the host chose." in report["notes"]


def test_a_fork_adds_only_its_own_rolls(ada, bo):
    source = played(ada, bo)
    turns = [event["version"] for event in ada.events(source) if event["type"] == "rolled_to_move"]
    fork = f"/matches/{ok(ada.post(f'{source}/forks', {'version': turns[0] + 8}))['id']}"
    ok(bo.post(f"{fork}/join"))
    ok(ada.post(f"{fork}/start"))
    play_on(fork, ada, bo)
    assert counted(dice_of(bo, bo)) == logged(bo.events(source), 1) + logged(bo.events(fork), 1)
    assert "This is a fork" in ok(bo.get(f"{fork}/dice"))["notes"][0]


def test_the_rolls_of_a_bot_that_took_over_are_not_the_players(ada, bo, cy):
    path = ada.begin("rainboard", bo, cy, seed=None, rules=1, options=QUICK)
    own = logged(bo.events(path), 1)
    ok(bo.post(f"{path}/resign"))
    play_on(path, ada, cy)
    report, all_rolls = dice_of(bo, ada), logged(ada.events(path), 1)
    assert counted(report) == own
    assert report["left_out"]["rolls_after_leaving"] == all_rolls.total() - own.total() > 0
    assert "a bot that took it over" in " ".join(ok(ada.get(f"{path}/dice"))["notes"])


@pytest.mark.parametrize("limit", ["MAX_MATCHES", "MAX_EVENTS"])
def test_past_a_limit_the_newest_matches_are_read_and_the_answer_says_so(ada, bo, clock, monkeypatch, limit):
    ada.begin("rainboard", bo, seed=None)
    clock.advance(60)
    newest = ada.begin("rainboard", bo, seed=None)
    monkeypatch.setattr(reports, limit, 1)
    report = dice_of(ada, ada)
    assert (report["limit_reached"], counted(report)) == (True, logged(ada.events(newest), 0))
    assert "Older matches were not read" in report["notes"][0]


def test_game_and_dates_choose_the_matches(ada, bo, clock):
    for _ in range(3):
        ada.begin("rainboard", bo, seed=None)
        clock.advance(24 * 3600)
    queries = ("?game=Rainboard", "?game=rainbow-world", "?since=2030-01-02", "?until=2030-01-01")
    assert [dice_of(ada, ada, query)["matches"] for query in queries] == [3, 0, 2, 1]


@pytest.mark.parametrize("query", ["game=chess", "since=yesterday", "since=2030-02-01&until=2030-01-01"])
def test_a_bad_filter_is_refused(ada, query):
    assert refusal(ada.get(f"/players/{ada.id}/dice?{query}"))[1] == "invalid"


def test_an_erased_player_has_no_dice(ada, bo):
    played(ada, bo)
    ok(bo.delete("/players/me"))
    assert refusal(ada.get(f"/players/{bo.id}/dice")) == (404, "not_found")


def test_counting_a_players_dice_is_throttled(ada, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(throttling, "DICE_COUNTS", throttling.Rate("counts", 1, 10**10))
    dice_of(ada, ada)
    assert refusal(ada.get(f"/players/{ada.id}/dice")) == (429, "throttled")
