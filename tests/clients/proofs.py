"""Valid requests for the routes that need a code, a signature or a row, which no fuzzer can make up."""

from contextlib import ExitStack

from tests.notices.push import Browser
from tests.notices.smtp import SmtpServer, code_in
from tests.sign_in.authenticator import Authenticator
from tests.sign_in.issuer import Issuer
from tests.system.processes import wait_for

ORIGIN = "http://localhost"
METHODS = "/players/me/sign-in-methods"
SUBSCRIPTIONS = "/players/me/push-subscriptions"
# Nothing is pushed, since the players who subscribe are in no match.
PUSH_HOST = "127.0.0.1:9"


class Proofs(ExitStack):
    """Runs the mail server and the issuer that `variables` name."""

    def __init__(self):
        super().__init__()
        self.smtp, self.issuer = self.enter_context(SmtpServer()), self.enter_context(Issuer())
        self.variables = self.smtp.variables() | {
            "TABLETOP_PUBLIC_URL": ORIGIN,
            "TABLETOP_OIDC_ISSUERS": self.issuer.setting,
            "TABLETOP_PUSH_HOSTS": PUSH_HOST,
        }

    def use_all(self, player, other):
        """Use each such route once."""
        player.post("/sign-in/device-code", {"code": player.post("/players/me/device-codes")["code"]})
        self._passkey(player)
        self._email(player)
        self._id_token(player)
        subscription = player.post(SUBSCRIPTIONS, Browser(f"http://{PUSH_HOST}/{player.id}").subscription)
        method = player.get(METHODS)["results"][0]
        for path in (f"{SUBSCRIPTIONS}/{subscription['id']}", f"{METHODS}/{method['id']}"):
            player.request("DELETE", path).raise_for_status()
        self._takeback(player, other)
        match = other.post("/matches", {"game": "rainboard", "visibility": "public"})
        player.post("/reports", {"kind": "name", "match": match["id"], "player": other.id})
        for route in ("", "/dice", "/rating-changes"):
            player.get(f"/players/{other.id}{route}")
        player.post("/queue", {"game": "rainboard"})
        player.get("/queue")
        invitations = f"/matches/{player.post('/matches', {'game': 'rainboard'})['id']}/invitations"
        player.post(invitations, {"player": other.id})
        player.get(invitations)
        player.request("DELETE", f"{invitations}/{other.id}")
        player.post("/players/me/blocks", {"player": other.id})

    def _takeback(self, *people):
        match = people[0].post("/matches", {"game": "rainboard", "takebacks": True})
        path = f"/matches/{match['id']}"
        people[1].post("/matches/join", {"code": match["code"]})
        mover = people[people[0].post(f"{path}/start")["waiting_for"][0]]
        mover.post(f"{path}/moves", mover.get(f"{path}/legal-moves")["moves"][0]["move"])
        mover.post(f"{path}/takeback")
        mover.request("DELETE", f"{path}/takeback").raise_for_status()

    def _passkey(self, player):
        passkey = Authenticator(ORIGIN)
        for path, answer in ((f"{METHODS}/passkey", passkey.create), ("/sign-in/passkey", passkey.get)):
            player.post(path, {"credential": answer(player.post(f"{path}/options"))})

    def _email(self, player):
        email = f"{player.id}@example.com"
        for path in (f"{METHODS}/email", "/sign-in/email"):
            player.post(f"{path}/code", {"email": email})
            player.post(path, {"email": email, "code": code_in(self.smtp.next_mail(email))})

    def _id_token(self, player):
        wait_for(lambda: player.get("/sign-in/oidc/issuers")["results"], "the issuer's configuration")
        for path in (f"{METHODS}/oidc", "/sign-in/oidc"):
            player.post(path, {"id_token": self.issuer.token(player.post(f"{path}/nonce")["nonce"])})
