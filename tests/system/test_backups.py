import gzip
import json
import stat
from pathlib import Path
from types import SimpleNamespace

import pytest

from config.backups import file
from tests.system.manual import example, run_shell
from tests.system.processes import wait_for
from tests.system.servers import Deployment, Player

pytestmark = pytest.mark.commands

FROZEN = Path(__file__).parent / "frozen"


def fill(server):
    """A finished match and a running one, with a title, chat and non-ASCII names."""
    ada, bo = server.player("Zoë 🌈"), server.player("Bo")
    over = ada.begin("rainboard", bots=["easy"], seed="over")["id"]
    ada.play(over, moves=5)
    ada.post(f"/matches/{over}/resign")
    details = {"title": "Ωmega", "visibility": "public"}
    assert ada.request("PATCH", f"/matches/{over}", json=details).is_success
    running = ada.begin("rainboard", guests=[bo], seed="running")["id"]
    ada.post(f"/matches/{running}/messages", {"text": "Καλή τύχη"})
    return ada, bo, [over, running]


def seen_by(player, ids, ignoring=()):
    paths = [f"/matches/{id}{route}" for id in ids for route in ("", "/events", "/messages", "/export")]
    answers = [player.request("GET", path).raise_for_status() for path in ["/players/me", "/matches", *paths]]
    # The time between a backup and its restore is downtime, which postpones a claim. The tag covers that too.
    ignored = dict.fromkeys(["claimable_at", "tag", *ignoring])
    return [answer.json(object_hook=lambda fields: fields | ignored) for answer in answers]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A running server, and a backup of its store."""
    with Deployment(tmp_path_factory.mktemp("original")) as site:
        ada, _, ids = fill(site.serve())
        backup = site.folder / "a backup.jsonl.gz"
        site.run("backup", backup)
        yield SimpleNamespace(ada=ada, ids=ids, backup=backup)


@pytest.fixture(scope="module")
def restored(tmp_path_factory, original):
    """A store in which a truncated copy of that backup was tried first, and then the whole backup."""
    with Deployment(tmp_path_factory.mktemp("restored")) as site:
        lines = gzip.decompress(original.backup.read_bytes()).splitlines(keepends=True)
        (site.folder / "truncated.jsonl").write_bytes(b"".join(lines[:-1]))
        refusal = site.run("restore", "truncated.jsonl", check=False).stderr
        report = site.run("restore", original.backup).stdout
        yield SimpleNamespace(site=site, refusal=refusal, report=report)


def test_only_its_owner_can_read_a_backup(original):
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600


def test_a_truncated_backup_is_refused(restored):
    assert "cut short" in restored.refusal


def test_a_restore_reports_a_different_secret_key(restored):
    assert "another secret key" in restored.report


def test_a_restore_refuses_a_store_that_is_not_empty(original, restored):
    assert "not empty" in restored.site.run("restore", original.backup, check=False).stderr


def test_a_restored_store_answers_as_the_old_one_did(original, restored):
    ada, ids = original.ada, original.ids
    # This store has another secret key, so it signs with a new key.
    signed = ("signed_head", "signature")
    assert seen_by(ada.at(restored.site.serve()), ids, signed) == seen_by(ada, ids, signed)


@pytest.mark.parametrize("way", ["embedded", pytest.param("scaled", marks=pytest.mark.services)])
def test_a_backup_taken_while_bots_play_is_consistent(way, request, tmp_path):
    site = request.getfixturevalue(way)
    ada = site.serve().player()
    if way == "scaled":
        site.worker()
    matches = [ada.begin("rainboard", bots=["easy"] * 4, play=False, seed=f"busy {n}") for n in range(6)]
    wait_for(lambda: ada.match(matches[0]["id"])["version"] > matches[0]["version"])
    backup = tmp_path / "piped.jsonl"
    backup.write_text(site.run("backup", "-").stdout)
    site.close()

    with Deployment(tmp_path / "restored") as copy:
        run_shell(f"tabletop restore - < '{backup}'; tabletop audit", copy)
        listed = ada.at(copy.serve()).get("/matches")["results"]
        assert {match["id"] for match in listed} == {match["id"] for match in matches}


@pytest.mark.parametrize("way", ["embedded", pytest.param("scaled", marks=pytest.mark.services)])
def test_a_row_that_refers_to_a_missing_row_is_refused(way, request, tmp_path):
    with (FROZEN / "format-1.jsonl").open("rb") as source, (tmp_path / "orphans").open("wb") as target:
        header, (players, _, *rest) = file.read(source)
        file.write(target, header, [players, *rest])
    done = request.getfixturevalue(way).run("restore", tmp_path / "orphans", check=False)
    assert "a row does not fit its table" in done.stderr


def test_a_backup_replaces_only_a_backup(embedded):
    embedded.run("migrate")
    embedded.run("backup", "nightly.jsonl")
    embedded.run("backup", "nightly.jsonl")
    assert "is not a backup" in embedded.run("backup", "data/tabletop.sqlite3", check=False).stderr
    assert sorted(path.name for path in embedded.folder.iterdir()) == ["data", "nightly.jsonl"]


@pytest.mark.services
def test_the_documented_move_to_postgresql_loses_nothing(embedded, postgres):
    old = embedded.serve()
    ada, bo, ids = fill(old)
    create = {"body": {"game": "rainboard", "seed": "once"}, "headers": {"Idempotency-Key": "once"}}
    created, before = ada.post("/matches", **create), seen_by(ada, ids)
    old.stop()

    url = postgres.new_database() + "?connect_timeout=60"
    steps = example("docs/operations.md", "moving to PostgreSQL")
    printed = run_shell(steps.replace("postgres://tabletop:password@db:5432/tabletop", f"'{url}'"), embedded)
    assert "another secret key" not in printed

    ada = ada.at(embedded.serve(DATABASE_URL=url))
    assert seen_by(ada, ids) == before
    assert ada.post("/matches", **create)["id"] == created["id"]
    bo.at(ada.server).post(f"/matches/{ids[1]}/messages", {"text": "Thanks"})
    assert [message["text"] for message in ada.get(f"/matches/{ids[1]}/messages")["results"]][-1] == "Thanks"


def test_a_backup_of_the_first_release_still_restores(embedded):
    """If this fails, add a migration. The sample stands for backups that people keep: never remake it."""
    facts = json.loads((FROZEN / "format-1.json").read_text())
    embedded.run("restore", FROZEN / "format-1.jsonl")
    embedded.run("audit")
    ada = Player(embedded.serve(), facts["id"], facts["token"])
    assert {match["id"]: match["head"] for match in ada.get("/matches")["results"]} == facts["heads"]
    assert ada.get("/players/me")["name"] == "Zoë 🌈"
    assert ada.get(f"/matches/{facts['running']}/messages")["results"][0]["text"] == "Καλή τύχη"
    assert ada.post(f"/matches/{facts['running']}/resign")["outcome"]["reason"] == "resignation"
