"""Tables that use takebacks, the queue and notices. All play Rainboard, with two people and no bot."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.chaos.tables import Table
from tests.system.processes import wait_for

TAKE_BACK_EVERY = 3
# Enough for both to move, so that a rated match counts.
SHORT_MATCH_MOVES = 8


class TwoPeople(Table):
    def __init__(self, name, plan, surroundings):
        super().__init__(name, plan, surroundings, "rainboard")
        del self.tokens[2:]


class TakebackTable(TwoPeople):
    def setup(self, number):
        return 2, {"takebacks": True}

    def take_turn(self, record, token, key):
        match = super().take_turn(record, token, key)
        if not match or "takeback" not in match["actions"] or self.moves % TAKE_BACK_EVERY:
            return match
        path, [other] = f"/matches/{record.id}/takeback", set(self.tokens) - {token}
        self.client.request_ok(token, path, {}, f"{key}-ask")
        record.takebacks.append(self.client.request_ok(other, path, {}, f"{key}-agree")["version"])
        return None


class QueueTable(TwoPeople):
    """Both queue at the same moment for a rated match."""

    def __init__(self, name, plan, surroundings):
        super().__init__(name, plan, surroundings)
        self.second_client = self.new_client()

    def begin(self, name, number):
        with ThreadPoolExecutor(2) as threads:
            clients = (self.client, self.second_client)
            first, second = threads.map(self.queue, clients, self.tokens, [f"{name}-queue"] * 2)
        assert first == second, f"Two entries that could only meet each other got {first} and {second}."
        self.counts["queue entries"] += 2
        # They take turns to resign first, so their ratings stay near enough for the queue.
        self.tokens.reverse()
        return self.tokens, self.client.request_ok(self.tokens[0], f"/matches/{first}")

    def queue(self, client, token, key):
        made = client.request_ok(token, "/queue", {"game": self.game, "rated": True}, key)

        def seated():
            entry = client.request_ok(token, "/queue")
            assert entry["id"] == made["id"], f"Entry {made['id']} was replaced."
            time.sleep(self.plan.think_seconds)
            return entry["match"]

        return wait_for(seated, "a seat")

    def moves_a_match(self):
        return SHORT_MATCH_MOVES

    def make_moves(self, name, record, match, is_over):
        super().make_moves(name, record, match, lambda: False)

    def look_for_extra_matches(self):
        for extra in set().union(*map(self.extra_matches, self.tokens)):
            self.fail("queue", f"An entry was seated a second time, in match {extra}.")

    def wait_for_ratings(self):
        """The audit skips the ratings that are still pending."""
        for record in self.records:
            self.counts["rated matches"] += wait_for(partial(self.rated, record), "ratings") == "counted"

    def rated(self, record):
        rated = self.client.request_ok(record.token, f"/matches/{record.id}/results")["rated"]
        return rated != "pending" and rated


class NoticeTable(TwoPeople):
    """The host resigns, and the guest, who has no stream open, must be told by push."""

    def __init__(self, name, plan, surroundings):
        super().__init__(name, plan, surroundings)
        self.browser = surroundings.push.subscribe(self.client.request_ok(None, "/server")["push_key"])
        self.client.request_ok(self.tokens[1], "/players/me/push-subscriptions", self.browser.subscription)

    def setup(self, number):
        return 2, {}

    def is_streamed(self, number):
        return False

    def moves_a_match(self):
        return SHORT_MATCH_MOVES

    def finish(self, name, record, tokens):
        super().finish(name, record, tokens[:1])
        deadline = time.monotonic() + self.plan.stuck_seconds
        while not self.is_told_of_end(record):
            if time.monotonic() > deadline:
                self.fail("notice", f"The guest was not told that match {record.id} had finished.")
                return
            time.sleep(0.1)
        self.counts["awaited notices"] += 1

    def is_told_of_end(self, record):
        return any((n["kind"], n["match"]) == ("match_finished", record.id) for n in self.browser.notices)
