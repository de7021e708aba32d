"""What a match of engine 1 gains without a change to its log."""

from importlib import import_module

import pytest
from django.apps import apps

from games import catalog
from games.audit.matches import audit_match
from games.engine import versions
from games.models import Member
from games.services import lobby
from games.services.writing import NO_OPTIONS
from tests.api.seating.tables import DAY, RANDOM_SETUP, awaited_first, finished, fork, held, listed, rematch
from tests.client import ok, refusal
from tests.service import id_of, work


@pytest.fixture
def in_engine_1(monkeypatch):
    """Calls a function while new matches get engine 1."""

    def call(function, *arguments, **keywords):
        with monkeypatch.context() as patch:
            patch.setattr(versions, "newest", lambda: versions.get(1))
            return function(*arguments, **keywords)

    return call


@pytest.fixture
def old_rematch(in_engine_1, ada, bo):
    """Ada's public lobby, which invites Bo and holds no seat."""
    fields = {"max_seats": 2, "visibility": "public", "invited": [ada.id, bo.id]}
    opened = in_engine_1(lobby.create, catalog.find("rainboard", 1), ada.id, NO_OPTIONS, **fields)
    return f"/matches/{opened.table.id}"


def faults(path):
    return audit_match(id_of(path)).faults


def test_removal_is_removal(in_engine_1, ada, bo, cy):
    path = in_engine_1(ada.begin, "rainbow-world", bo, cy)
    assert ok(ada.delete(f"{path}/seats/2"))["engine"] == 1
    assert refusal(cy.get(path)) == (404, "not_found")
    ok(bo.post(f"{path}/resign"))
    assert held(ok(bo.post(f"{path}/rematch"))) == [ada.id]
    assert faults(path) == []


def test_a_join_that_gives_no_seat_is_refused(in_engine_1, ada, bo, cy):
    path = in_engine_1(ada.begin, "rainbow-world", bo, cy)
    ok(cy.post(f"{path}/resign"))
    assert refusal(cy.post(f"{path}/join")) == (403, "not_seated")


def test_removing_a_rival_who_has_resigned_is_refused(in_engine_1, ada, bo, cy):
    path = in_engine_1(ada.begin, "rainboard", bo, cy, rules=1, play=False, bots=["easy"])
    ok(bo.post(f"{path}/resign"))
    assert refusal(ada.delete(f"{path}/seats/1")) == (409, "already_started")


def test_a_rematch_waits_for_those_whom_it_invites(old_rematch, bo, cy):
    assert listed(bo, "invited") == [old_rematch]
    assert refusal(cy.post(f"{old_rematch}/join")) == (409, "match_full")
    ok(bo.post(f"{old_rematch}/join"))
    assert faults(old_rematch) == []


def test_it_can_be_claimed(in_engine_1, clock, ada, bo):
    path = in_engine_1(ada.begin, "rainboard", bo, rules=1, options=RANDOM_SETUP)
    clock.advance(3 * DAY)
    assert ok(awaited_first(path, ada, bo)[1].post(f"{path}/claim"))["status"] == "finished"
    assert faults(path) == []


def test_it_can_be_handed_over(in_engine_1, ada, bo, cy):
    path = in_engine_1(ada.begin, "rainboard", bo, cy, rules=1, play=False)
    assert ok(ada.post(f"{path}/hand-over", {"seat": 1}))["host"] == cy.id
    assert faults(path) == []


def test_its_lobby_never_closes(old_rematch, clock, ada):
    clock.advance(10_000 * DAY)
    work(old_rematch)
    assert ok(ada.get(old_rematch))["status"] == "lobby"


def test_its_rematches_and_forks_get_engine_2(in_engine_1, ada, bo):
    source, start = in_engine_1(finished, ada, bo, rules=1)
    for path in (rematch(bo, source), fork(bo, source, start)):
        answer = ok(ada.get(path))
        assert (answer["engine"], held(answer), faults(path)) == (2, [ada.id], [])


def test_the_migration_gives_the_rows_that_the_audit_expects(in_engine_1, old_rematch, ada, bo, cy):
    world = in_engine_1(ada.begin, "rainbow-world", bo, cy)
    ok(ada.delete(f"{world}/seats/2"))
    Member.objects.filter(is_invited=True).delete()
    Member.objects.create(match=id_of(world), player=cy.id, has_resigned=True)
    assert faults(world) != [] != faults(old_rematch)
    import_module("games.migrations.0002_release_1_1").update_members(apps, None)
    assert faults(world) == [] == faults(old_rematch)
