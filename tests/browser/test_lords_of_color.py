import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools


def bid(visitor, action):
    visitor.find("button.token").last.click()
    visitor.move(visitor.find(f'[data-action="{action}"]'))


def answer(visitor, state):
    if state["phase"] == "bidding":
        bid(visitor, [5, 6, 2, 3][len(state["your_tokens"]) - 1])
    elif state["prompt"]["kind"] == "move_disk":
        visitor.move(visitor.find('[data-move="pass"]'))
    else:
        visitor.move(visitor.find('.answers button, [data-move="pass"]').last)


def test_a_solo_match_is_played_to_its_end_on_a_phone(visit, ada):
    match = ada.begin("lords-of-color", seed="solo", options={"max_rounds": 5})
    visitor = visit(ada, device=PHONE).sit_at(match)
    while (match := ada.wait_for_turn(match["id"]))["status"] == "active":
        if match["state"]["round"] == 2 and len(match["state"]["your_tokens"]) == 2:
            visitor.page.reload()
        visitor.sees(match["version"])
        assert visitor.fits_the_screen()
        answer(visitor, match["state"])

    expect(visitor.find(".result")).to_be_visible()
    active = match["state"]["lords"][0]["active"]
    assert active
    expect(visitor.find(".lord").first.locator(".active .chip")).to_have_count(len(active))


def test_a_bid_is_face_down_in_the_other_browser(visit, server, ada, bo):
    players = [ada, bo, server.player("Cy")]
    match = ada.begin("lords-of-color", seed="secret", guests=players[1:])
    (seat,) = match["waiting_for"]
    token = max(players[seat].match(match["id"])["state"]["your_tokens"])
    bidder, rival = visit(players[seat]).sit_at(match), visit(players[seat - 1]).sit_at(match)
    bid(bidder, 3)
    expect(bidder.find('[data-action="3"] .token')).to_have_text(str(token))
    expect(rival.find('[data-action="3"] .token')).to_have_text("?")


def test_the_second_half_of_a_double_click_places_no_second_bid(visit, ada):
    match = ada.begin("lords-of-color", seed="double")
    version = ada.wait_for_turn(match["id"])["version"]
    visitor = visit(ada).sit_at(match)
    visitor.sees(version)
    bid(visitor, 2)
    visitor.sees(ada.wait_for_turn(match["id"])["version"])
    visitor.find('[data-action="2"]').hover()
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)
    visitor.is_idle()
    assert len(ada.match(match["id"])["state"]["your_tokens"]) == 3


class Collector:
    """Plays Orchid through the API, unopposed, until it is asked a certain kind of question."""

    WANTS = ("orchid", "magenta", "violet")

    def __init__(self, players):
        self.players = players
        self.match = players[0].begin("lords-of-color", seed="collector", guests=players[1:])
        self.path = f"/matches/{self.match['id']}"
        self.seat = [lord["lord"] for lord in self.match["state"]["lords"]].index("orchid")
        self.player = players[self.seat]

    def lord(self):
        return self.player.match(self.match["id"])["state"]["lords"][self.seat]

    def play_until(self, kind, actions, ability=None):
        while True:
            match = self.player.get(self.path, legal_moves=True)
            state, (seat,) = match["state"], match["waiting_for"]
            if seat == self.seat and state["prompt"] and state["prompt"]["kind"] == kind:
                return match["version"]
            legal = [each["move"] for each in self.players[seat].get(f"{self.path}/legal-moves")["moves"]]
            move = self.choose(state, legal, actions, ability) if seat == self.seat else self.stand_by(legal)
            self.players[seat].post(f"{self.path}/moves", move)

    def stand_by(self, legal):
        return next(move for move in legal if move["type"] == "pass" or move.get("action") == 4)

    def choose(self, state, legal, actions, ability):
        if state["phase"] == "bidding":
            return next(
                move for move in legal if move.get("action") == actions[len(state["your_tokens"]) - 1]
            )
        missing = set(self.WANTS) - set(state["lords"][self.seat]["active"])
        wishes = [
            {"type": "gain", "pigment": "cyan"},
            *({"type": "activate", "color": color} for color in self.WANTS if color in missing),
            {"type": "use_ability", "color": ability},
            {"type": "pass"},
        ]
        return next(wish for wish in wishes if wish in legal)


def test_every_other_kind_of_question_can_be_answered_by_clicking(visit, server, ada, bo):
    orchid = Collector([ada, bo, server.player("Cy")])
    version = orchid.play_until("exchange", [1, 2, 3, 5], ability="violet")
    visitor = visit(orchid.player).sit_at(orchid.match)

    def gained_by(control):
        before = orchid.lord()["pigments"]
        visitor.move(control)
        return sorted(count - before[pigment] for pigment, count in orchid.lord()["pigments"].items())

    visitor.sees(version)
    visitor.move(visitor.find('[data-move="exchange"]').first)
    visitor.sees(orchid.play_until("swap", [1, 2, 2, 5], ability="magenta"))
    visitor.move(visitor.button("Deactivate Orchid to activate Canary"))
    assert "canary" in orchid.lord()["active"]

    visitor.sees(orchid.play_until("move_disk", [2, 2, 2, 6]))
    visitor.field("How many to gain").fill("2")
    assert gained_by(visitor.find('[data-move="convert"]').first) == [-4, 0, 2]
    visitor.move(visitor.find('[data-space="red"]'))
    visitor.sees(orchid.play_until("move_disk", [2, 2, 2, 6]))
    visitor.find('[data-space="red"]').click()
    visitor.move(visitor.button("Move a disk from Red to Blue"))
    expect(visitor.find('[data-space="blue"] .disk')).to_have_count(1)

    visitor.sees(orchid.play_until("combine", [4, 2, 2, 2]))
    recipe = orchid.player.get(f"{orchid.path}/legal-moves")["moves"][0]
    visitor.page.get_by_text("Pay with other pigments").click()
    payment = {"cyan": 1, "magenta": sum(recipe["cost"].values()) - 1, "yellow": 0}
    for pigment, count in payment.items():
        visitor.find(f'input[name="{pigment}"]').fill(str(count))
    visitor.move(visitor.button(recipe["label"]))
    (combined,) = [event for event in ada.events(orchid.match["id"]) if event["type"] == "colors_combined"]
    assert combined["data"]["paid"] == payment
