from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations
from random import Random

import pytest

from api.queue import matching
from api.queue.matching import Candidate, choose_groups

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def waiting(name, rating=1500, waited=0, **fields):
    since = NOW - timedelta(seconds=waited)
    return Candidate(rating, since, name, name, False, "game", 2, False, False, None)._replace(**fields)


def tables(*candidates, blocks=()):
    groups = choose_groups(candidates, {tuple(pair) for pair in blocks}, NOW)
    return ["".join(sorted(each.player for each in group)) for group in groups]


def test_the_longest_wait_chooses_first_and_gets_the_nearest_rating():
    a, b, c = waiting("a", 1500, 3), waiting("b", 1590, 2), waiting("c", 1560, 1)
    assert tables(c, b, a) == ["ac"]


def test_among_equal_ratings_the_last_to_come_waits():
    assert tables(*(waiting(name, waited=9 - n) for n, name in enumerate("abcde"))) == ["ab", "cd"]


@pytest.mark.parametrize(
    ("gap", "waited", "meet"),
    [(100, 0, True), (101, 0, False), (101, 1, True), (691, 59, False), (5000, 60, True), (100, -5, True)],
)
def test_the_range_widens_and_in_the_end_admits_anyone(gap, waited, meet):
    assert tables(waiting("a", 1500, waited), waiting("b", 1500 - gap, min(0, waited))) == ["ab"] * meet


@pytest.mark.parametrize("other", [{"game": "other"}, {"seats": 3}, {"rated": True}])
def test_only_those_who_want_the_same_match_meet(other):
    assert tables(waiting("a"), waiting("b", **other)) == []


@pytest.mark.parametrize("block", ["bc", "cb"])
def test_a_block_between_any_two_keeps_them_from_one_table(block):
    assert tables(*(waiting(name, seats=3) for name in "abcd"), blocks=[block]) == ["abd"]


def test_an_outside_bot_needs_the_consent_of_each_person_at_the_table():
    willing, bot = waiting("a", seats=3, allow_bots=True), waiting("b", seats=3, is_bot=True)
    assert tables(willing, bot, waiting("c", seats=3)) == []
    assert tables(willing, bot, waiting("c", seats=3, is_bot=True)) == ["abc"]


def test_outside_bots_meet_each_other_and_a_person_gets_a_person_if_there_is_one():
    people = waiting("a", allow_bots=True), waiting("d")
    assert tables(*people, waiting("b", is_bot=True), waiting("c", is_bot=True)) == ["ad", "bc"]


def test_a_player_of_any_rating_who_agrees_comes_before_a_built_in_bot():
    due, far = waiting("a", waited=5, bots_after_seconds=5), waiting("b", 3000, bots_after_seconds=99)
    assert tables(due, far) == ["ab"]
    assert tables(due, far, blocks=["ba"]) == ["a"]


def crowd(size, random):
    return [
        waiting(
            str(number),
            random.randrange(1000, 2000),
            random.randrange(70),
            seats=random.choice([2, 3, 4]),
            is_bot=random.random() < 0.3,
            allow_bots=random.random() < 0.3,
            bots_after_seconds=random.choice([None, None, 30]),
        )
        for number in range(size)
    ]


@pytest.mark.parametrize("seed", range(10))
def test_every_table_of_a_random_crowd_keeps_every_rule(seed):
    random = Random(seed)
    candidates = crowd(40, random)
    blocks = {tuple(each.player for each in random.sample(candidates, 2)) for _ in range(150)}
    groups = choose_groups(candidates, blocks, NOW)
    assert max(Counter(each.id for group in groups for each in group).values()) == 1
    for group in groups:
        assert len(group) == group[0].seats or all(each.bots_after_seconds for each in group)
        for one, other in combinations(group, 2):
            assert not {(one.player, other.player), (other.player, one.player)} & blocks
            assert one.seats == other.seats
            assert one.is_bot == other.is_bot or (other if one.is_bot else one).allow_bots


def test_each_entry_looks_at_only_a_few_others(monkeypatch):
    nearest_first, looks = matching._nearest_first, []
    monkeypatch.setattr(
        matching, "_nearest_first", lambda *given: (looks.append(1) or each for each in nearest_first(*given))
    )
    choose_groups(crowd(2000, Random(0)), set(), NOW)
    assert 2000 <= len(looks) < 3 * 2000
