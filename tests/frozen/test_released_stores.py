"""Every release's store and backup open, pass the audit and can be played on.

These tests use only commands and HTTP. If one fails, fix the code or add a migration: never change a release.
"""

from contextlib import nullcontext

import pytest

from tests.frozen.release import answers
from tests.frozen.release.files import RELEASES
from tests.frozen.release.playing import finish, play
from tests.system.processes import wait_for
from tests.system.servers import Deployment, Player
from tests.system.services import Postgres

GAMES = ("lords-of-color", "rainboard", "rainbow-world")


def marks_of(release, database):
    """The quick tests open only the first release, whose data passes through every migration."""
    if database == "PostgreSQL":
        return pytest.mark.services
    return () if release == RELEASES[0] else pytest.mark.commands


CASES = [
    pytest.param(
        (release, source, database), id=f"{release} {source} on {database}", marks=marks_of(release, database)
    )
    for release in RELEASES
    for database in ("SQLite", "PostgreSQL")
    for source in ("store", "backup")
]


def install(site, release, source, postgres):
    """Give a deployment the release's data, as its operator would."""
    data, backup = site.folder / "data", release.folder / "backup.jsonl.gz"
    data.mkdir()
    (data / "secret-key").write_text(release.manifest["secret_key"])
    if source == "store":
        (data / "tabletop.sqlite3").write_bytes(release.decompressed("tabletop.sqlite3"))
        site.run("migrate")
    if source == "store" and postgres:
        backup = site.folder / "moved.jsonl"
        site.run("backup", backup)
    if postgres:
        site.env["DATABASE_URL"] = postgres.new_database() + "?connect_timeout=60"
    if source == "backup" or postgres:
        site.run("restore", backup)


class Upgraded:
    """This build, serving a release's data.

    Tests share it. So it audits, reads and retries before any test writes, and each test has its own match.
    """

    def __init__(self, site, release):
        self.release, self.matches = release, release.manifest["matches"]
        self.audit = site.run("audit", check=False)
        server = site.serve()
        self.players = {label: Player(server, **each) for label, each in release.manifest["players"].items()}
        self.ada, self.bo = self.pair = self.players["ada"], self.players["bo"]
        self.answers = {
            kind: answers.record(server, self.players, [each["request"] for each in release.answers[kind]])
            for kind in ("reads", "retries")
        }

    def changed_answers(self, kind):
        return answers.changed_answers(self.release.answers[kind], self.answers[kind])

    def assert_proved(self, id, player):
        audit = player.get(f"/matches/{id}/audit")
        assert audit["ok"], audit
        assert {check["status"] for check in audit["checks"]} == {"passed"}, audit


@pytest.fixture(scope="module", params=CASES)
def upgraded(request, tmp_path_factory):
    release, source, database = request.param
    with (
        Postgres() if database == "PostgreSQL" else nullcontext() as postgres,
        Deployment(tmp_path_factory.mktemp("upgraded")) as site,
    ):
        install(site, release, source, postgres)
        yield Upgraded(site, release)


def test_the_audit_finds_no_fault(upgraded):
    assert upgraded.audit.returncode == 0, upgraded.audit.stdout + upgraded.audit.stderr


def is_corrected(upgraded, difference):
    """The answers that were wrong in release 1.0.0."""
    invited_to_look = difference.startswith(f"bo at /matches/{upgraded.matches['rematch']}")
    # Staff were offered a seat in a private match, and then refused it.
    false_offer = difference.startswith("staff at") and difference.endswith("can was ['join'] and is []")
    withheld_truth = (
        "export.md" in difference and "true now', '', '- **Card 1**: *Text withheld" in difference
    )
    return str(upgraded.release) == "release-1.0.0" and (invited_to_look or false_offer or withheld_truth)


def test_each_reader_gets_what_the_release_answered(upgraded):
    changed = [each for each in upgraded.changed_answers("reads") if not is_corrected(upgraded, each)]
    assert not changed, "\n".join(changed)


def test_a_retried_key_of_a_move_a_message_or_any_other_write_gets_what_the_release_answered(upgraded):
    assert upgraded.changed_answers("retries") == []


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_match_is_proved(upgraded, game):
    upgraded.assert_proved(upgraded.matches[f"finished {game}"], upgraded.ada)


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_match_gets_its_results_with_no_command(upgraded, game):
    ada, id = upgraded.ada, upgraded.matches[f"finished {game}"]
    results = wait_for(lambda: ada.get(f"/matches/{id}/results")["results"], "the results")
    winners = [each["seat"] for each in results if each["result"] == "won"]
    assert winners == ada.match(id)["outcome"]["winners"]
    assert wait_for(lambda: ada.get(f"/players/{ada.id}")["totals"].get(game), "the totals")["played"] >= 1


@pytest.mark.parametrize("kind", [*GAMES, "fork"])
def test_a_live_match_is_played_on_and_then_proved(upgraded, kind):
    id = upgraded.matches[f"live {kind}"]
    before = upgraded.ada.match(id)["version"]
    assert play(id, upgraded.pair, moves=4)["version"] >= before + 4
    assert finish(id, upgraded.pair)["status"] == "finished"
    upgraded.assert_proved(id, upgraded.ada)


def test_a_move_can_be_the_first_use_of_a_match(upgraded):
    match = upgraded.release.manifest["unread_match"]
    path = f"/matches/{match['id']}/moves?expected_version={match['version']}"
    events = upgraded.players["absent"].post(path, match["move"])["events"]
    assert events[0]["version"] == match["version"] + 1


def test_a_lobby_can_be_joined_and_started(upgraded):
    path = f"/matches/{upgraded.matches['lobby']}"
    upgraded.bo.post(f"{path}/join")
    assert upgraded.ada.post(f"{path}/start")["status"] == "active"


def test_a_finished_match_can_be_forked(upgraded):
    source = upgraded.matches["finished rainboard"]
    move = next(event for event in upgraded.ada.events(source) if event["type"] == "pawn_moved")
    fork = upgraded.ada.post(f"/matches/{source}/forks", {"version": move["version"]})
    assert upgraded.ada.get(f"/matches/{fork['id']}/audit")["ok"]


def test_a_new_message_follows_the_stored_ones(upgraded):
    path = f"/matches/{upgraded.matches['live rainboard']}/messages"
    upgraded.ada.post(path, {"text": "Thanks"}, headers={"Idempotency-Key": "after the upgrade"})
    texts = [message["text"] for message in upgraded.bo.get(path)["results"]]
    assert texts == ["Καλή τύχη", "Good luck!", "Thanks"]
