"""Moves that arrive together. Each test runs its requests as one batch, as a thread of the gateway does."""

from contextlib import contextmanager
from functools import partial
from threading import Event, Thread

import pytest
from django.db import OperationalError, connection, transaction
from django.test.utils import CaptureQueriesContext

from api.http.request_id import current_request_id
from events.batching import run_together
from games import projections
from games.audit.matches import audit_match
from games.projections import standings
from games.selectors.matches import load
from games.services import committing as commits
from games.services import writing
from tests.client import Player, ok, refusal

pytestmark = pytest.mark.usefixtures("committing")


def write(player, path, text="A fact.", **headers):
    return partial(player.post, f"{path}/moves", {"type": "write_fact", "text": text}, **headers)


def together(*requests):
    ends = sorted(end for finished in run_together(requests) for end in finished)
    return [end.error or end.result for end in ends]


def statuses(responses):
    return [response.status_code for response in responses]


def texts(player, path):
    assert audit_match(id_of(path)).faults == []
    return [event["sealed"]["text"] for event in player.events(path) if "text" in (event["sealed"] or {})]


def id_of(path):
    return path.rpartition("/")[2]


@pytest.fixture
def worlds(ada, bo, cy):
    return [ada.begin("rainbow-world", bo, cy) for _ in range(3)]


@pytest.fixture
def batches(worlds, monkeypatch):
    """The number of commands in each attempt to commit."""
    sizes, append = [], commits.append
    monkeypatch.setattr(commits, "append", lambda rows: sizes.append(len(rows)) or append(rows))
    return sizes


def test_moves_commit_together_and_each_gets_its_own_answer(ada, bo, cy, worlds, batches):
    turns = list(zip((ada, bo, cy), worlds, ("One.", "Two.", "Three."), strict=True))

    answers = [ok(each) for each in together(*(write(*turn) for turn in turns))]

    assert batches == [3]
    assert [(each["match"]["id"], each["match"]["you"]) for each in answers] == [
        (id_of(path), seat) for seat, path in enumerate(worlds)
    ]
    assert [texts(ada, path) for path in worlds] == [["One."], ["Two."], ["Three."]]


def test_a_batch_of_any_size_takes_two_round_trips_or_one_commit(ada, bo):
    paths = [ada.begin("rainboard", bo) for _ in range(4)]
    turns = [
        (player, path, legal[0])
        for path in paths
        for player in (ada, bo)
        if (legal := player.legal_moves(path))
    ]

    with CaptureQueriesContext(connection) as queries:
        answers = together(*(partial(player.post, f"{path}/moves", move) for player, path, move in turns))

    assert statuses(answers) == [201] * 4
    sent = [query["sql"].split()[0] for query in queries]
    assert sent == ["SELECT", "WITH"] if connection.vendor == "postgresql" else sent.count("COMMIT") == 1


def test_each_move_keeps_its_own_request_id_past_the_commit(ada, worlds, monkeypatch):
    seen = {}
    monkeypatch.setattr(
        writing.notices, "publish", lambda notice: seen.update({notice.match: current_request_id.get()})
    )

    answers = together(*(write(ada, path, x_request_id=id_of(path)) for path in worlds))

    assert [each["X-Request-ID"] for each in answers] == list(map(id_of, worlds))
    assert seen == {id_of(path): id_of(path) for path in worlds}


def test_refusals_stay_with_their_own_requests(ada, bo, new_player, worlds):
    answers = together(
        write(Player(token="unknown"), worlds[0]),
        write(new_player("Di"), worlds[0]),
        write(ada, worlds[1], text=""),
        write(ada, "/matches/00000000-0000-4000-8000-000000000000"),
        write(bo, worlds[0], "Mine."),
    )

    assert statuses(answers) == [401, 404, 400, 404, 201]
    assert texts(ada, worlds[0]) == ["Mine."]


def test_moves_in_one_match_are_stored_in_the_order_of_their_arrival(ada, bo, cy, worlds):
    answers = together(*(write(player, worlds[0], player.id) for player in (cy, ada, bo)))

    assert statuses(answers) == [201] * 3
    assert texts(ada, worlds[0]) == [cy.id, ada.id, bo.id]


def test_the_loser_of_a_race_is_refused_if_it_expected_a_version(ada, bo, worlds):
    url = f"{worlds[0]}/moves?expected_version={ok(ada.get(worlds[0]))['version']}"
    body = {"type": "write_fact", "text": "First."}

    won, lost, other = together(
        partial(ada.post, url, body), partial(bo.post, url, body), write(bo, worlds[1])
    )

    assert (won.status_code, refusal(lost), other.status_code) == (201, (409, "stale_version"), 201)
    assert texts(ada, worlds[0]) == ["First."]


def test_a_repeated_key_gets_its_first_answer_and_harms_no_other_move(ada, bo, cy, worlds):
    first = ok(write(bo, worlds[1], key="k")())

    answers = together(write(ada, worlds[0]), write(bo, worlds[1], key="k"), write(cy, worlds[2], key="k"))

    assert [each.get("Idempotent-Replay") for each in answers] == [None, "true", None]
    assert ok(answers[1])["events"] == first["events"]
    assert [texts(ada, path) for path in worlds] == [["A fact."]] * 3


def test_a_request_and_its_retry_in_one_batch_make_one_move(ada, worlds):
    first, again = together(*[write(ada, worlds[0], key="k")] * 2)

    assert (ok(again)["events"], again["Idempotent-Replay"]) == (ok(first)["events"], "true")
    assert texts(ada, worlds[0]) == ["A fact."]


def test_a_fault_in_one_projection_fails_only_that_move(ada, worlds, monkeypatch):
    def project(changes, project=projections.project):
        project(changes)
        assert id_of(worlds[1]) not in [change.after.id for change in changes]

    monkeypatch.setattr(projections, "project", project)

    assert statuses(together(*(write(ada, path) for path in worlds))) == [201, 500, 201]
    assert [texts(ada, path) for path in worlds] == [["A fact."], [], ["A fact."]]


def test_the_other_moves_do_not_wait_for_the_standings_of_a_match_that_ends(ada, bo, cy, worlds):
    for player in (ada, bo):
        ok(player.move(worlds[0], "satisfied", value=True))
    rounds = run_together([partial(cy.move, worlds[0], "satisfied", value=True), write(ada, worlds[1])])

    assert [(end.position, end.result.status_code) for end in next(rounds)] == [(1, 201)]
    assert standings.pending_games() == ["rainbow-world"]

    assert [(end.position, end.result.status_code) for end in next(rounds)] == [(0, 201)]
    assert standings.pending_games() == []


def test_a_move_inside_a_transaction_takes_no_other_move_into_it(ada, worlds):
    def write_and_roll_back():
        with transaction.atomic():
            write(ada, worlds[0])()
            transaction.set_rollback(True)

    list(run_together([write(ada, worlds[1]), write_and_roll_back, write(ada, worlds[2])]))

    assert [texts(ada, path) for path in worlds] == [[], ["A fact."], ["A fact."]]


def test_a_batch_whose_commit_is_in_doubt_is_not_tried_again(ada, worlds, monkeypatch):
    def commit_and_lose_the_connection(writes, commit=commits.commit):
        commit(writes)
        raise OperationalError("The connection was lost.")

    monkeypatch.setattr(commits, "commit", commit_and_lose_the_connection)

    assert statuses(together(*(write(ada, path) for path in worlds))) == [503] * 3
    assert [texts(ada, path) for path in worlds] == [["A fact."]] * 3


@contextmanager
def locked(path, monkeypatch):
    """Another transaction holds the match. SQLite locks no single row, so there the answer is made up."""
    if connection.vendor == "sqlite":
        append = commits.append
        with monkeypatch.context() as patch:
            patch.setattr(commits, "append", partial(_append_except, append, id_of(path)))
            yield
        return
    has_lock, may_finish = Event(), Event()

    def hold():
        with transaction.atomic():
            load(id_of(path), lock=True)
            has_lock.set()
            may_finish.wait()
        connection.close()

    (holder := Thread(target=hold)).start()
    has_lock.wait()
    try:
        yield
    finally:
        may_finish.set()
        holder.join()


def _append_except(append, match, commands):
    others = iter(append([each for each in commands if each.match != match]))
    return [commits.Status.LOCKED if each.match == match else next(others) for each in commands]


def test_a_locked_match_delays_only_its_own_move(ada, worlds, monkeypatch):
    monkeypatch.setattr(writing, "LOCK_SECONDS", 600)
    rounds = run_together([write(ada, path) for path in worlds])

    with locked(worlds[0], monkeypatch):
        assert [(end.position, end.result.status_code) for end in next(rounds)] == [(1, 201), (2, 201)]

    assert [(end.position, end.result.status_code) for end in next(rounds)] == [(0, 201)]
    assert [texts(ada, path) for path in worlds] == [["A fact."]] * 3


def test_a_move_gives_up_on_a_match_that_stays_locked(ada, worlds, monkeypatch):
    monkeypatch.setattr(writing, "LOCK_SECONDS", 0.01)

    with locked(worlds[0], monkeypatch):
        assert refusal(write(ada, worlds[0])()) == (503, "unavailable")

    assert texts(ada, worlds[0]) == []
