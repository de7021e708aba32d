"""`tabletop audit` and `tabletop rebuild`."""

import io
from itertools import count

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from events import store
from events.models import StoredEvent, StoredText
from games.audit import matches as audit
from games.management import store_command
from games.models import Match, Member
from games.projections import snapshots
from games.services import redactions
from games.services.rebuilding import rebuild
from games.worlds import stacks
from games.worlds.models import Card, Stack
from tests.client import ok
from tests.games.engine.forgery import edited, first, rechained
from tests.service import at_once, id_of, lift_triggers, play_on, stored, tampering


def run(*arguments):
    """The faults that a command prints. It must fail if, and only if, it prints any."""
    out = io.StringIO()
    try:
        call_command(*arguments, stdout=out)
    except CommandError:
        assert out.getvalue()
        return out.getvalue().splitlines()
    [summary] = out.getvalue().splitlines()
    assert summary.endswith("Faults: 0.")
    return []


def only_fault(path, command="audit"):
    [line] = run(command)
    assert line.startswith(f"Match {id_of(path)}: ")
    return line.partition(": ")[2]


def log_of(path):
    return list(store.read(id_of(path)))


def overwrite(path, log):
    """With each text in its event's row, as release 1.0.0 writes it."""
    with tampering():
        StoredText.objects.filter(match=id_of(path)).delete()
        StoredEvent.objects.filter(match=id_of(path)).delete()
        StoredEvent.objects.bulk_create(
            StoredEvent(match=id_of(path), version=entry.version, entry=store.text_of(entry)) for entry in log
        )


@pytest.fixture
def race(ada, bo):
    path = ada.begin("rainboard", bo, options={"setup": "random"})
    play_on(path, ada, bo, moves=2)
    return path


@pytest.fixture
def world(ada, bo):
    path = ada.begin("rainbow-world", bo)
    ok(ada.move(path, "write_fact", text="A regrettable remark."))
    ok(bo.move(path, "write_fact", text="Salt is money."))
    ok(bo.move(path, "set_topic", stack=2, topic="Trade"))
    return path


@pytest.fixture
def fork(world, ada, bo):
    version = stored(world).table.version
    ok(bo.post(f"{world}/resign"))
    return f"/matches/{ok(ada.post(f'{world}/forks', {'version': version}))['id']}"


@pytest.fixture
def varied_store(race, world, fork, ada, bo):
    """Every game, a lobby, live and finished matches, a fork and a redaction."""
    lords = ada.begin("lords-of-color", bo, turn_seconds=86_400)
    play_on(lords, ada, bo, moves=3)
    ok(bo.post(f"{fork}/join"))
    ok(ada.post(f"{fork}/start"))
    ok(ada.post(f"{world}/redactions", {"version": first(log_of(world), "fact_written").version}))
    return [race, world, fork, lords, ada.open("rainboard", bots=["easy"])]


def test_a_valid_store_has_no_faults_and_every_event_is_counted(varied_store, capsys):
    call_command("audit")
    assert (
        capsys.readouterr().out
        == f"Audit done. Matches: 5. Events: {StoredEvent.objects.count()}. Faults: 0.\n"
    )


def test_rebuilding_emptied_projections_restores_identical_responses(varied_store, world, fork, ada, bo):
    routes = ("", "?version=2", "/events", "/legal-moves", "/stacks", "/export", "/export.md", "/audit")
    paths = [
        "/matches",
        "/matches?my_turn=true",
        *(path + route for path in varied_store for route in routes),
    ]

    def responses():
        return [player.get(path).text for player in (ada, bo) for path in paths]

    before = responses()
    for model in (Match, Member, Card, Stack):
        model.objects.all().delete()
    assert len(run("audit")) == len(varied_store)
    assert run("rebuild") == run("audit") == []
    after = responses()
    assert after == before
    assert "Salt is money." in ada.get(f"{fork}/stacks").text
    assert "regrettable" not in "".join(after)
    assert not Card.objects.filter(text__contains="regrettable").exists()


def test_a_changed_die_is_found_in_an_active_match_even_with_recomputed_hashes(race, world):
    log = log_of(race)
    roll = first(log, "rolled_to_move")
    overwrite(race, rechained(edited(log, roll, data={"die": roll.data["die"] % 6 + 1})))
    assert only_fault(race).startswith(f"Event {roll.version}: Its data.die is")
    assert run("audit", id_of(world)) == []


@pytest.mark.parametrize("version", [1, 3])
def test_a_deleted_event_is_found(world, version):
    overwrite(world, [entry for entry in log_of(world) if entry.version != version])
    assert only_fault(world) == f"Event {version}: It is missing."


def test_a_projection_without_a_log_is_found(world):
    overwrite(world, [])
    assert only_fault(world) == "Event 1: It is missing."
    assert run("audit", id_of(world)) == [f"Match {id_of(world)}: It has no log."]


def test_a_lost_secret_is_found(world):
    log = log_of(world)
    overwrite(world, edited(log, log[0], sealed=None))
    assert only_fault(world) == "Event 1: A secret is lost."


def test_a_truncated_log_is_found_and_is_rebuilt_only_with_force(world):
    log = log_of(world)
    overwrite(world, log[:-1])
    assert "--force" in only_fault(world, "rebuild")
    assert only_fault(world).startswith(f"Event {len(log)}: It is missing")
    assert run("rebuild", "--force") == run("audit") == []


def test_a_rebuild_continues_after_an_unreadable_match(race, world):
    bad, good = sorted([race, world])
    with tampering():
        StoredEvent.objects.filter(match=id_of(bad), version=2).update(entry="{")
    Match.objects.filter(id=id_of(good)).delete()
    assert only_fault(bad, "rebuild").startswith("Not rebuilt.")
    assert only_fault(bad) == "Event 2: Its row does not hold an event in canonical form."


def test_a_rebuild_skips_a_log_with_a_gap(world):
    overwrite(world, [entry for entry in log_of(world) if entry.version != 5])
    assert "has gaps" in only_fault(world, "rebuild")


def with_other_seed(path):
    return snapshots.encode(replace(stored(path).table, seed="00"))


@pytest.mark.parametrize(
    ("part", "corrupt"),
    [
        ("status", lambda _: Match.objects.update(status="finished")),
        ("is_public", lambda _: Match.objects.update(is_public=True)),
        ("snapshot", lambda path: Match.objects.update(snapshot=with_other_seed(path))),
        ("snapshot", lambda _: Match.objects.update(snapshot=b"junk")),
        ("members", lambda _: Member.objects.update(has_resigned=True)),
        ("stacks", lambda _: Card.objects.filter(number=1).update(text="Never said.")),
        ("stacks", lambda _: Stack.objects.update(topic=None)),
        ("stacks", lambda _: Stack.objects.update(merged_into=99)),
    ],
)
def test_a_corrupt_projection_is_found_and_rebuilt(world, part, corrupt):
    corrupt(world)
    assert f"differs from its log in: {part}." in only_fault(world)
    assert run("rebuild", id_of(world)) == run("audit") == []


def test_an_outdated_snapshot_is_not_a_fault_and_is_not_rewritten(world):
    Match.objects.update(stamp="older", snapshot=b"another format")
    assert run("audit") == []
    assert Match.objects.get().stamp == "older"


def test_missing_triggers_are_found(db):
    lift_triggers()
    assert "does not refuse UPDATE" in run("audit")[0]


def test_a_redaction_that_missed_a_fork_is_found(world, fork, ada, monkeypatch):
    monkeypatch.setattr(redactions, "copies_in", lambda *_: [])
    ok(ada.post(f"{world}/redactions", {"version": first(log_of(world), "fact_written").version}))
    assert "redacted in the source, but not here" in only_fault(fork)


def forge(path, log):
    """Store a changed log with valid hashes and matching projections."""
    overwrite(path, rechained(log))
    rebuild(id_of(path))


def test_a_fork_whose_text_differs_from_its_source_is_found(fork):
    log = log_of(fork)
    forge(fork, edited(log, first(log, "text_copied"), sealed={"text": "Never said."}))
    assert "is not that of the source's event" in only_fault(fork)


def test_a_fork_that_names_the_wrong_source_version_is_found(world, fork):
    log, earlier = log_of(fork), first(log_of(world), "fact_written")
    origin = {"forked_from": {"match": id_of(world), "version": earlier.version, "hash": earlier.hash}}
    forge(fork, edited(log, log[0], data=origin, command={"args": log[0].command["args"] | origin}))
    assert "does not start from the position" in only_fault(fork)


def test_a_source_that_was_rewritten_after_the_fork_is_found(world, fork):
    log = log_of(world)
    forge(world, edited(log, first(log, "fact_written"), sealed={"text": "Never said."}))
    assert "does not match its source" in only_fault(fork)


def test_a_move_during_an_audit_is_not_a_fault(world, ada, monkeypatch):
    read = stacks.stored

    def move_first(match):
        monkeypatch.undo()
        ok(ada.move(world, "write_fact", text="Just in time."))
        return read(match)

    before = stored(world).table.version
    monkeypatch.setattr(stacks, "stored", move_first)
    assert audit.audit_match(id_of(world)) == (before + 1, [])


def test_a_move_in_one_match_of_a_batch_hides_no_fault_in_another(world, race, ada, monkeypatch):
    read = stacks.stored

    def move_first(match):
        monkeypatch.undo()
        ok(ada.move(world, "write_fact", text="Just in time."))
        return read(match)

    before = stored(world).table.version
    Member.objects.filter(match=id_of(race)).delete()
    monkeypatch.setattr(stacks, "stored", move_first)
    moved, faulty = audit.audit_matches([id_of(world), id_of(race)])
    assert moved == (before + 1, [])
    assert "differs from its log in: members" in faulty.faults[0]


def test_a_match_too_long_to_share_reads_is_audited_by_itself(race, monkeypatch):
    monkeypatch.setattr(audit, "MAX_EVENTS_TO_SHARE_READS", 1)
    Member.objects.filter(match=id_of(race)).delete()
    assert "differs from its log in: members" in only_fault(race)


def test_audits_and_rebuilds_are_safe_while_people_play(committing, world, ada, bo):
    def play():
        for number in range(16):
            ok((ada, bo)[number % 2].move(world, "write_fact", text=f"Fact {number}."))

    def repeat(command):
        return lambda: [fault for _ in range(6) for fault in run(command)]

    assert at_once(play, repeat("audit"), repeat("rebuild"))[1:] == [[], []]
    assert (Card.objects.count(), run("audit")) == (18, [])


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_progress_is_printed_as_lines_without_a_terminal(world, monkeypatch, capsys):
    monkeypatch.setattr(store_command, "monotonic", count(step=60).__next__)
    call_command("audit")
    assert capsys.readouterr().err == "Auditing match 1 of 1.\n"


def test_progress_is_a_bar_on_a_terminal(world, monkeypatch):
    for name, value in {
        "TERM": "xterm",
        "COLUMNS": "100",
        "TTY_COMPATIBLE": "1",
        "TTY_INTERACTIVE": "1",
    }.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    call_command("rebuild")
    assert "Rebuilding" in terminal.getvalue()
    assert "1/1" in terminal.getvalue()
