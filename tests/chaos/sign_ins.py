"""Newcomers who sign in on a second device with a device code, and on a third with a mailed code."""

import time

from tests.chaos.groups import Group
from tests.notices.smtp import code_in
from tests.system.processes import wait_for


class SignIns(Group):
    def __init__(self, name, plan, surroundings):
        super().__init__(name, plan, surroundings)
        self.player_of = {}

    def act(self, number, is_over):
        """A newcomer gives up if a fault spends a code. Then the next one tries."""
        while not self.sign_in_both_ways(self.new_player()) and not self.violations:
            self.counts["sign-ins given up"] += 1
        time.sleep(5 * self.plan.think_seconds)

    def sign_in_both_ways(self, player):
        token, email = player["token"], f"{player['id']}@example.com"
        code = self.client.request_ok(token, "/players/me/device-codes", {})["code"]
        if not self.sign_in(player, "device-code", {"code": code}):
            return False
        path = "/players/me/sign-in-methods/email"
        link = self.mailed_code(token, path, email, "confirm your address")
        if not link or not self.use_code(token, path, link):
            return False
        proof = self.mailed_code(None, "/sign-in/email", email, "sign in")
        return proof and self.sign_in(player, "email", proof)

    def mailed_code(self, token, path, email, purpose):
        """The body that uses the code, or None if retries have reached the cap on mail."""
        asked = self.client.request(token, f"{path}/code", {"email": email})
        if asked.status == 429 and asked.tries > 1:
            return None
        assert asked.is_success, asked.json

        def mails():
            return [mail for mail in self.surroundings.smtp.mails_to(email) if purpose in mail["Subject"]]

        return {"email": email, "code": code_in(wait_for(mails, f"a code to {purpose}")[0])}

    def use_code(self, token, path, body):
        """None if it is refused, which is right only if an unanswered try may have spent it."""
        answer = self.client.request(token, path, body)
        if not answer.is_success and answer.tries == 1:
            self.fail("sign-in", f"{path} refused a new code: {answer.json}")
        if answer.is_success and self.client.request(token, path, body).is_success:
            self.fail("sign-in", f"{path} took a code twice.")
        return answer.json if answer.is_success else None

    def sign_in(self, player, method, body):
        if signed_in := self.use_code(None, f"/sign-in/{method}", body):
            self.player_of[signed_in["token"]] = player["id"]
            self.counts[f"sign-ins by {method}"] += 1
        return signed_in

    def inspect(self, keys, struck):
        for token, player in self.player_of.items():
            if self.client.request(token, "/players/me").json.get("id") != player:
                self.fail("token", f"A token that player {player} signed in with is not theirs now.")
