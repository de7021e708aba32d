"""A redaction deletes the words, in the match and in its forks."""

from unittest.mock import Mock

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from api.exports.logs import with_log
from events import store
from events.models import PendingRedaction, Receipt, StoredText
from games.audit import matches as audit
from games.services import redactions
from games.services.writing import NO_OPTIONS
from games.worlds import stacks
from tests.client import ok, refusal
from tests.erasure.searching import tables_with
from tests.erasure.worlds import WORDS, end, fork, redact, write
from tests.games.test_auditing import log_of, only_fault, overwrite, run
from tests.service import id_of


def copy_in(path):
    return next(entry for entry in log_of(path) if entry.sealed and WORDS in entry.sealed.get("text", ""))


def test_no_row_keeps_the_words_or_a_salt_of_a_text_or_its_copies(family, bo):
    salts = [copy_in(path).sealed["salt"] for path in (family.world, family.child, family.grandchild)]
    assert tables_with(WORDS) == {"events_text", "games_card"}
    assert all(map(tables_with, salts))
    redact(bo, family.world, family.card)
    assert not any(map(tables_with, [WORDS, *salts]))
    assert "Salt is money." in bo.get(f"{family.grandchild}/stacks").text
    assert run("audit") == []


def test_no_row_keeps_an_earlier_text_a_topic_or_a_reason(ada, bo):
    world = ada.begin("rainbow-world", bo, options={"corrections": True})
    write(bo, world)
    ok(bo.move(world, "amend", card=1, text=f"{WORDS} correction"))
    ok(bo.move(world, "set_topic", stack=1, topic=f"{WORDS} topic"))
    ok(bo.move(world, "pause", reason=f"{WORDS} reason"))
    fork(world, end(world, bo), ada, bo)
    assert tables_with(WORDS) == {"events_text", "games_card", "games_stack"}
    for entry in log_of(world)[1:]:
        if entry.sealed:
            redact(bo, world, entry.version)
    assert (tables_with(WORDS), run("audit")) == (set(), [])


def test_redacting_a_copy_reaches_its_forks_and_leaves_the_original(family, ada):
    redact(ada, family.child, copy_in(family.child).version)
    paths = (family.world, family.child, family.grandchild)
    assert [WORDS in ada.get(f"{path}/export").text for path in paths] == [True, False, False]
    assert run("audit") == []


def test_a_retry_can_not_confirm_a_guess_at_redacted_words(family, bo):
    def retry(text):
        return bo.post(f"{family.world}/moves", {"type": "write_fact", "text": text}, key="card")

    fingerprint = bytes(Receipt.objects.get().fingerprint)
    assert refusal(retry("A guess"))[1] == "idempotency_key_reused"
    redact(bo, family.world, family.card)
    assert bytes(Receipt.objects.get().fingerprint) != fingerprint
    assert ok(retry("A guess")) == ok(retry(f"{WORDS} card"))
    assert WORDS not in retry(f"{WORDS} card").text


@pytest.fixture
def interrupted(family, bo, monkeypatch):
    """A redaction whose process ended after the first commit."""
    with monkeypatch.context() as patch:
        patch.setattr(redactions, "finish", Mock())
        redact(bo, family.world, family.card, key="redact")
    assert WORDS in bo.get(family.grandchild).text
    return family


def test_every_history_verifies_while_a_redaction_is_on_its_way(interrupted, bo):
    assert run("audit") == []
    assert ok(bo.get(f"{interrupted.child}/audit"))["ok"]


def test_the_sweep_finishes_an_interrupted_redaction(interrupted, monkeypatch):
    monkeypatch.setattr(redactions, "SWEEP_SECONDS", 600)
    redactions.sweep()
    assert (tables_with(WORDS), run("audit"), PendingRedaction.objects.count()) == (set(), [], 0)


def test_a_retry_is_answered_only_once_the_forks_have_lost_the_words(interrupted, bo):
    redact(bo, interrupted.world, interrupted.card, key="redact")
    assert not tables_with(WORDS)


def test_a_fork_of_a_fork_that_still_has_the_words_loses_them_too(interrupted, ada, bo):
    late = fork(interrupted.grandchild, end(interrupted.grandchild, bo), ada)
    assert copy_in(late)
    redactions.finish(id_of(interrupted.world))
    assert (tables_with(WORDS), run("audit")) == (set(), [])


def test_an_outage_leaves_the_forks_pending(interrupted, monkeypatch):
    monkeypatch.setattr(redactions, "append_locked", Mock(side_effect=OperationalError))
    with pytest.raises(OperationalError):
        redactions.sweep()
    assert PendingRedaction.objects.get().retry_at is None


def test_a_fork_that_fails_to_take_the_event_still_loses_the_words(interrupted, bo, monkeypatch):
    monkeypatch.setattr(redactions, "append_locked", Mock(side_effect=RuntimeError))
    redactions.finish(id_of(interrupted.world))
    assert not tables_with(WORDS)
    assert WORDS not in bo.get(interrupted.grandchild).text


def test_the_forks_follow_when_the_transaction_of_the_caller_commits(committing, family, bo):
    with transaction.atomic():
        redactions.redact(id_of(family.world), family.card, bo.id, False, NO_OPTIONS)
        assert WORDS in bo.get(family.child).text
    assert not tables_with(WORDS)


def test_an_export_that_a_redaction_overtakes_still_verifies(family, bo, monkeypatch):
    def redact_first(*arguments):
        redact(bo, family.world, family.card)
        return with_log(*arguments)

    monkeypatch.setattr("api.exports.views.with_log", redact_first)
    assert ok(bo.get(f"{family.world}/audit"))["ok"]


def test_a_redaction_during_an_audit_is_not_a_fault(family, bo, monkeypatch):
    def redact_first(match, last):
        monkeypatch.undo()
        redact(bo, family.world, family.card)
        return audit.read_log(match, last)

    monkeypatch.setattr(audit, "read_log", redact_first)
    assert audit.audit_match(id_of(family.world)).faults == []


@pytest.fixture
def world(ada, bo):
    path = ada.begin("rainbow-world", bo)
    write(bo, path)
    return path


def test_the_database_refuses_to_change_a_text(world):
    statements = ["UPDATE events_text SET sealed = '{}'"]
    if connection.vendor == "sqlite":
        statements.append("INSERT OR REPLACE INTO events_text SELECT * FROM events_text")
    for statement in statements:
        with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)


def test_the_audit_finds_a_text_that_was_deleted_without_a_redaction(world):
    StoredText.objects.all().delete()
    assert only_fault(world).endswith("Its text is missing, and no event redacts it.")


@pytest.mark.parametrize(
    ("old", "new", "fault"), [(WORDS, "Fine", "does not match its seal."), ("{", "[", "not a JSON object.")]
)
def test_the_audit_finds_an_altered_text(world, old, new, fault):
    text = StoredText.objects.values().get()
    StoredText.objects.all().delete()
    StoredText.objects.create(**text | {"sealed": text["sealed"].replace(old, new)})
    assert only_fault(world).endswith(fault)


def test_the_audit_finds_a_redacted_text_that_is_still_stored(world, bo):
    text = StoredText.objects.values().get()
    redact(bo, world, text["version"])
    StoredText.objects.create(**text)
    assert only_fault(world).endswith("Its text is redacted, but is still stored.")
    redact(bo, world, text["version"])
    assert run("audit") == []


def test_a_text_in_its_event_s_row_reads_verifies_and_can_be_withheld(world, bo):
    log = log_of(world)
    overwrite(world, log)
    assert (list(store.read(id_of(world))), run("audit")) == (log, [])
    redact(bo, world, log[-1].version)
    assert WORDS not in bo.get(f"{world}/export").text + str(stacks.stored(id_of(world)))
    assert only_fault(world).endswith("is still stored.")


def test_a_secret_stays_in_its_event_s_row(ada, bo):
    ada.begin("lords-of-color", bo)
    assert not StoredText.objects.exists()


def test_a_text_is_stored_exactly_as_it_was_sealed(ada, bo):
    path, text = ada.begin("rainbow-world", bo), 'The "old" road\\n\nfell. \u2028 🌈 %s'
    write(bo, path, text)
    assert (log_of(path)[-1].sealed["text"], run("audit")) == (text, [])
