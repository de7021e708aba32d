"""Fills a release's store through its API, and lists the requests whose answers are recorded.

Tests open the store years later. So no live match has a turn clock, a playing time or an open vote,
and no bot has a move to make.
"""

from random import Random

from tests.frozen.release.playing import choose_move, finish, play, wait_for_people
from tests.system.processes import wait_for
from tests.system.servers import Player

# Options that keep a match short.
GAMES = {
    "lords-of-color": {"max_rounds": 5},
    "rainboard": {"setup": "random", "max_turns": 12},
    "rainbow-world": {"cards": 12},
}
NAMES = {"ada": "Ada", "bo": "Zoë 🌈", "staff": "Cy", "erased": "Di", "absent": "Ed"}


class Scenario:
    def __init__(self, site, server):
        self.players = {label: server.player(name) for label, name in NAMES.items()}
        self.ada, self.bo = self.pair = self.players["ada"], self.players["bo"]
        self.site, self.server = site, server
        self.matches, self.keyed_requests, self.other_reads = {}, [], []

    def post(self, player, path, body=None):
        """Send a request with an Idempotency-Key, and keep it so that tests can retry it."""
        key = f"key {len(self.keyed_requests) + 1}"
        self.keyed_requests.append({"player": player, "path": path, "body": body or {}, "key": key})
        return self.players[player].post(path, body, headers={"Idempotency-Key": key})

    def begin(self, label, game, guests=("bo",), **fields):
        match = self.post("ada", "/matches", {"game": game, "options": GAMES[game], **fields})
        for guest in guests:
            self.post(guest, "/matches/join", {"code": match["code"]})
        id = self.matches[label] = self.post("ada", f"/matches/{match['id']}/start")["id"]
        wait_for_people(id, self.ada)
        return id

    def awaited(self, id):
        """The label of a player who has a move to make."""
        return "bo" if 1 in self.ada.match(id)["waiting_for"] else "ada"

    def write_fact(self, id, text):
        """Returns the version of the card's event."""
        written = self.post(self.awaited(id), f"/matches/{id}/moves", {"type": "write_fact", "text": text})
        return written["events"][0]["version"]

    def play(self):
        self.add_finished_matches()
        self.add_live_matches()
        self.add_lobby()
        self.add_forks_and_redaction()
        self.add_rematch()
        self.add_table_talk()
        self.add_erased_player()
        self.add_unread_match()
        self.add_staff_and_tokens()
        self.add_queued_match()
        self.add_takebacks()
        self.add_corrections()
        self.add_title_and_share()
        self.add_invitation()
        self.add_moderation()
        self.add_notice_choices()
        self.add_codes_and_keys()
        self.wait_for_results()

    def add_finished_matches(self):
        for game in GAMES:
            clock = {} if game == "rainbow-world" else {"turn_seconds": 3600}
            play(self.begin(f"finished {game}", game, seed=game, **clock), self.pair)

    def add_live_matches(self):
        board = self.begin("live rainboard", "rainboard", bots=["easy"], visibility="public")
        world = self.begin("live rainbow-world", "rainbow-world", seed="live")
        for id in (board, world):
            play(id, self.pair, moves=4)
        self.write_fact(world, "Salt is money.")

        # The match stops after one bid, whose token only its owner may see.
        lords = self.begin("live lords-of-color", "lords-of-color", seed="live")
        bidder = self.awaited(lords)
        bid = choose_move(lords, self.players[bidder], Random(1))
        assert bid["type"] == "bid"
        self.post(bidder, f"/matches/{lords}/moves", bid)
        wait_for_people(lords, self.ada)

    def add_lobby(self):
        lobby = self.post("ada", "/matches", {"game": "rainboard", "visibility": "public", "max_seats": 4})
        self.matches["lobby"] = lobby["id"]
        self.post("ada", f"/matches/{lobby['id']}/bots", {"level": "easy"})

    def add_forks_and_redaction(self):
        """The redaction comes after the fork, so it must reach the fork's copy of the text."""
        source = self.begin("redacted", "rainbow-world", seed="redacted")
        withheld = self.write_fact(source, "This card is withheld.")
        last = self.write_fact(source, 'The "old" road\\bridge\nfell.')
        finish(source, self.pair)
        fork = self.post("ada", f"/matches/{source}/forks", {"version": last})["id"]
        self.matches["live fork"] = fork
        self.post("bo", f"/matches/{fork}/join")
        self.post("ada", f"/matches/{fork}/start", {"entropy": "go"})
        self.post("bo", f"/matches/{source}/redactions", {"version": withheld})
        assert self.ada.events(fork)[-1]["type"] == "text_redacted"

    def add_rematch(self):
        first = self.begin("rematched", "rainboard")
        self.post("bo", f"/matches/{first}/resign")
        self.matches["rematch"] = self.post("ada", f"/matches/{first}/rematch")["id"]

    def add_table_talk(self):
        path = f"/matches/{self.matches['live rainboard']}/messages"
        self.ada.post(path, {"text": "Καλή τύχη"})
        deleted = self.post("bo", path, {"text": "This message is deleted."})
        self.bo.request("DELETE", f"{path}/{deleted['id']}").raise_for_status()
        self.post("bo", path, {"text": "Good luck!"})

    def add_erased_player(self):
        id = self.begin("with an erased player", "rainboard", guests=["erased"])
        erased = self.players["erased"]
        play(id, [self.ada, erased], moves=2)
        erased.post(f"/matches/{id}/messages", {"text": "This message goes with its author."})
        erased.request("DELETE", "/players/me").raise_for_status()

    def add_unread_match(self):
        """No recorded request reads this match, so a later build's first use of it can be a move."""
        player = self.players["absent"]
        id = player.begin("rainboard", bots=["easy"], options=GAMES["rainboard"], seed="unread")["id"]
        version = wait_for_people(id, player)["version"]
        self.unread = {"id": id, "version": version, "move": choose_move(id, player, Random(1))}

    def add_staff_and_tokens(self):
        self.site.run("staff", self.players["staff"].id)
        token = self.ada.post("/players/me/tokens", {"label": "phone"})["token"]
        self.players["ada's phone"] = Player(self.server, self.ada.id, token)

    def add_queued_match(self):
        """It is rated, so it also leaves ratings. Entries expire, so their requests are not retried."""
        for player in self.pair:
            player.post("/queue", {"game": "rainboard", "rated": True})
        id = self.matches["queued"] = wait_for(lambda: self.ada.get("/queue")["match"], "the queue")
        play(id, self.pair, moves=8)
        finish(id, self.pair)

    def add_takebacks(self):
        """One move is taken back, and a second request stays open."""
        id = self.begin("takebacks", "rainboard", seed="takebacks", takebacks=True)
        for is_agreed in (True, False):
            mover = self.awaited(id)
            self.post(mover, f"/matches/{id}/moves", choose_move(id, self.players[mover], Random(1)))
            self.post(mover, f"/matches/{id}/takeback")
            if is_agreed:
                self.post("bo" if mover == "ada" else "ada", f"/matches/{id}/takeback")

    def add_corrections(self):
        id = self.begin("corrected", "rainbow-world", seed="corrected", options={"corrections": True})
        author = self.awaited(id)
        self.write_fact(id, "The sea is swet.")
        self.post(author, f"/matches/{id}/moves", {"type": "amend", "card": 1, "text": "The sea is sweet."})

    def add_title_and_share(self):
        id = self.matches["finished rainbow-world"]
        details = {"title": "Le pays du sel", "description": "A short world."}
        self.ada.request("PATCH", f"/matches/{id}", json=details).raise_for_status()
        self.players["share"] = self.ada.share(id)
        self.other_reads += [("ada", f"/matches/{id}/shares"), ("share", f"/matches/{id}")]

    def add_invitation(self):
        """The guest is an outside bot."""
        bot = self.server.http.post("/api/v1/players", json={"name": "Robot", "is_bot": True}).json()
        self.players["bot"] = Player(self.server, bot["id"], bot["token"])
        id = self.matches["with an invitation"] = self.post("ada", "/matches", {"game": "rainboard"})["id"]
        self.post("ada", f"/matches/{id}/invitations", {"player": bot["id"]})
        self.other_reads += [("ada", f"/matches/{id}/invitations"), ("bot", "/matches?invited=true")]

    def add_moderation(self):
        self.bo.post("/players/me/blocks", {"player": self.players["absent"].id})
        self.bo.post("/reports", {"kind": "title", "match": self.matches["finished rainbow-world"]})
        self.other_reads.append(("bo", "/players/me/blocks"))

    def add_notice_choices(self):
        mute = f"/matches/{self.matches['live rainboard']}/mute"
        self.bo.post(mute)
        self.bo.request(
            "PATCH", "/players/me/notices", json={"push": {"your_turn": False}}
        ).raise_for_status()
        self.other_reads += [("bo", mute), ("bo", "/players/me/notices")]

    def add_codes_and_keys(self):
        """Codes expire, so they are only stored."""
        self.ada.post("/players/me/device-codes")
        self.site.run("invite")
        self.site.run("keys", "rotate")
        wait_for(lambda: len(self.ada.get("/keys")["keys"]) == 2, "the new key")
        self.other_reads.append((None, "/keys"))

    def wait_for_results(self):
        ended = [id for id in self.matches.values() if self.ada.match(id)["status"] == "finished"]
        profile, rated = f"/players/{self.ada.id}", f"/matches/{self.matches['queued']}/results"

        def played():
            return sum(totals["played"] for totals in self.ada.get(profile)["totals"].values())

        wait_for(lambda: played() == len(ended), "the totals")
        wait_for(lambda: self.ada.get(rated)["rated"] == "counted", "the ratings")
        paths = [profile, f"{profile}/rating-changes", *(f"/matches/{id}/results" for id in ended)]
        self.other_reads += [("ada", path) for path in paths]

    def retries(self):
        """Each request that had a key, and then two keys with another body."""
        with_text = [request for request in self.keyed_requests if "text" in request["body"]]
        move, message = with_text[0], with_text[-1]
        reused = [each | {"body": each["body"] | {"text": "Other words."}} for each in (move, message)]
        return self.keyed_requests + reused

    def reads(self):
        return [{"player": player, "path": path} for player, path in self.readers_and_paths()]

    def readers_and_paths(self):
        yield from self.other_reads
        for player in self.players:
            yield player, "/players/me"
            yield player, "/players/me/tokens"
        for player in ("ada", "bo", None):
            for query in ("", "?status=finished", "?game=rainboard", "?joinable=true", "?my_turn=true"):
                yield player, f"/matches{query}"
        for label, id in self.matches.items():
            match, path = self.ada.match(id), f"/matches/{id}"
            assert match["deadline"] is None, f"The clock of {label} would run out."
            for player in ("ada", "bo", "staff", None):
                yield player, f"{path}?legal_moves=true"
            # While a match is live, each reader has other secrets.
            for player in ("ada", "bo", "staff") if match["status"] == "active" else ("ada",):
                yield player, f"{path}/events?limit=1000"
            routes = ["/export", "/export.txt", "/messages", f"?version={max(1, match['version'] - 3)}"]
            if match["game"] == "rainbow-world":
                routes += ["/stacks", "/stacks/1", "/export.md"]
            yield from (("ada", path + route) for route in routes)
            if match["status"] == "lobby":
                yield None, f"/invites/{match['code']}"

    def manifest(self):
        players = {label: {"id": player.id, "token": player.token} for label, player in self.players.items()}
        return {"players": players, "matches": self.matches, "unread_match": self.unread}
