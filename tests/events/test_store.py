import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from events import store, triggers
from events.models import StoredEvent
from tests.service import id_of, lift_triggers


@pytest.fixture
def match(ada):
    return id_of(ada.open("rainboard", bots=["easy"] * 4))


def test_the_database_refuses_to_change_the_log(match):
    before = list(store.read(match))
    statements = ["UPDATE events_event SET entry = '{}'", "DELETE FROM events_event"]
    statements.append("INSERT INTO events_event SELECT * FROM events_event")
    if connection.vendor == "postgresql":
        statements.append("TRUNCATE events_event")
    else:
        statements.append("INSERT OR REPLACE INTO events_event SELECT * FROM events_event")
    for statement in statements:
        with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
    assert list(store.read(match)) == before


def test_the_system_check_reports_each_missing_trigger(committing):
    assert triggers.check(databases=["default"]) == []
    lift_triggers()
    assert [message.id for message in triggers.check(databases=["default"])] == ["events.W001"] * 3


def test_migrating_restores_missing_triggers(committing):
    lift_triggers()
    call_command("migrate", verbosity=0)
    assert triggers.check(databases=["default"]) == []


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


@pytest.mark.parametrize("page", [1, 2, 3, 1000])
def test_a_log_reads_the_same_in_pages_of_any_size(match, monkeypatch, page):
    monkeypatch.setattr(store, "PAGE", page)
    assert [entry.version for entry in store.read(match)] == [1, 2, 3, 4, 5, 6]
    assert [entry.version for entry in store.read(match, after=1, until=4)] == [2, 3, 4]
    assert [entry.version for entry in store.read(match, after=4, until=40)] == [5, 6]


@pytest.mark.parametrize("page", [1, 2, 1000])
def test_the_matches_are_listed_in_order_in_pages_of_any_size(match, ada, monkeypatch, page):
    other = id_of(ada.open("rainboard"))
    monkeypatch.setattr(store, "PAGE", page)
    assert list(store.matches()) == sorted([match, other])


def test_the_log_holds_ids_and_never_names(match, ada):
    stored = "".join(StoredEvent.objects.values_list("entry", flat=True))
    assert ada.id in stored
    assert "Ada" not in stored
