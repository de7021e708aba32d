import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing import lords_of_color
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools


def test_a_solo_match_is_played_to_its_end_on_a_phone_by_keyboard(visit, ada):
    visitor, seen = visit(ada, device=PHONE), set()

    def inspect(phase):
        if phase not in seen:
            seen.add(phase)
            visitor.has_in_view(visitor.find(".dock .asking"), visitor.find(".dock .controls button").first)
            assert visitor.fits_the_screen()
            assert_accessible(visitor)

    match = lords_of_color.play(visitor, inspect=inspect)

    assert seen >= {"bidding", "reveal", "gain", "activate", "move_disk"}
    expect(visitor.find(".reveal h2")).to_have_text("Round 5: the reveal")
    assert_accessible(visitor)
    active = match["state"]["lords"][0]["active"]
    expect(visitor.find(".lord").first.locator(".active .chip")).to_have_count(len(active))


def test_bids_are_secret_and_then_stay_revealed_until_the_player_moves_on(visit, server, ada, bo):
    players = [ada, bo]
    players.append(server.player("W" * 40))
    match = ada.begin("lords-of-color", seed="secret", guests=players[1:])
    (first,) = match["waiting_for"]
    celeste, second, third = (players[(first + step) % 3] for step in range(3))
    visitor = visit(celeste, device=PHONE).sit_at(match)

    def bid(player, action):
        token = player.match(match["id"])["state"]["your_tokens"][0]
        player.post(f"/matches/{match['id']}/moves", {"type": "bid", "action": action, "token": token})

    visitor.button("Token 12").click()
    visitor.confirm(visitor.find('[data-action="2"]'))
    bid(second, 2)
    expect(visitor.find('[data-action="2"] .token')).to_have_text(["12", "?"])
    # Each lord's four tokens total 26, and nobody can combine yet, so the round ends with the last bid.
    for player, action in [(third, 2), *[(celeste, 4), (second, 2), (third, 2)] * 3]:
        bid(player, action)

    def sees_the_results(panel):
        placings = panel.locator('[data-outcome="2"] .placing')
        expect(placings.locator(".tier-won")).to_have_text(["tied 1st", "tied 1st", "2nd"])
        expect(placings.locator(".total")).to_have_text(["= 26", "= 26", "= 12"])
        expect(placings.last).to_contain_text("gained 2 cyan")
        assert visitor.fits_the_screen()

    sees_the_results(visitor.find(".reveal"))
    bid(second, 1)
    visitor.page.reload()
    sees_the_results(visitor.find(".reveal"))
    visitor.button("On to round 2").click()
    expect(visitor.find('[data-action="1"] .token')).to_have_text("?")
    visitor.page.get_by_text("Last round (1)").click()
    sees_the_results(visitor.find(".last-round"))


def test_a_double_click_buys_one_card_and_a_color_that_is_too_dear_says_what_would_help(visit, ada):
    match = ada.begin("lords-of-color", seed="double")
    path = f"/matches/{match['id']}/moves"
    ada.wait_for_turn(match["id"])
    visitor = visit(ada).sit_at(match)
    assert visitor.find(".goal .bar span").first.bounding_box()["width"] == 0
    for action in (2, 3, 3, 2):
        token = ada.wait_for_turn(match["id"])["state"]["your_tokens"][0]
        ada.post(path, {"type": "bid", "action": action, "token": token})
    match = ada.wait_for_turn(match["id"])
    assert match["state"]["prompt"]["remaining"] > 1
    visitor.sees(match["version"])

    def active():
        return ada.match(match["id"])["state"]["lords"][0]["active"]

    visitor.find('[data-space="red"]').click()
    expect(visitor.find(".reading .why")).to_contain_text("Red costs 28 magenta and 28 yellow, and you need")
    visitor.find('[data-move="activate"]').first.dblclick()
    assert active() == []
    with visitor.moving():
        visitor.find(".dock .confirm").dblclick()
    expect(visitor.find(".dock .proposal")).to_have_count(0)
    assert len(active()) == 1

    refused = visitor.find('[data-refused="cannot_afford"]').first
    color = refused.locator(".swatch").text_content().removesuffix("I")
    refused.click()
    expect(visitor.find(".dock .why")).to_contain_text("would cover it")
    visitor.confirm(visitor.find('.dock [data-move="convert"]'))
    expect(visitor.find('.dock [data-move="activate"]', has_text=color)).to_be_visible()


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
    visitor = visit(orchid.player, device=PHONE).sit_at(orchid.match)

    def gained_by(control):
        before = orchid.lord()["pigments"]
        visitor.confirm(control)
        return {pigment: count - before[pigment] for pigment, count in orchid.lord()["pigments"].items()}

    visitor.sees(version)
    visitor.confirm(visitor.find('[data-move="exchange"]').first)
    visitor.sees(orchid.play_until("swap", [1, 2, 2, 5], ability="magenta"))
    visitor.confirm(visitor.button("Deactivate Orchid to activate Celeste"))
    expect(visitor.find(".lord").first.locator(".discounts")).to_contain_text("Jungle \N{MINUS SIGN}1 cyan")

    version = orchid.play_until("move_disk", [2, 2, 2, 6])
    visitor.sees(version)
    visitor.find('[data-space="cyan"]').click()
    expect(visitor.find(".reading .discount")).to_have_text("You pay 1 cyan less, thanks to Celeste.")
    assert orchid.player.match(orchid.match["id"])["version"] == version
    visitor.field("How many to gain").fill("2")
    assert gained_by(visitor.button("Convert 4 magenta into 2 cyan")) == {
        "cyan": 2,
        "magenta": -4,
        "yellow": 0,
    }
    visitor.confirm(visitor.button("Move a disk from Grey to Cyan"))
    visitor.sees(orchid.play_until("activate", [2, 2, 2, 3]))
    visitor.find('.dock [data-refused="blocked"]').click()
    expect(visitor.find(".dock .why")).to_have_text("A disk is on Cyan. You put it there.")

    visitor.sees(orchid.play_until("combine", [4, 2, 2, 2]))
    recipe = orchid.player.get(f"{orchid.path}/legal-moves")["moves"][0]
    visitor.page.get_by_text("Pay otherwise").first.click()
    rest = sum(recipe["cost"].values()) - 1
    visitor.field("Pay in cyan").fill("1")
    expect(visitor.find('[data-move="combine"]')).to_have_count(0)
    visitor.field("Pay in magenta").fill(str(rest))
    assert_accessible(visitor)
    expect(visitor.find('[data-move="combine"] .amount')).to_have_text(["1", str(rest)])
    assert gained_by(visitor.find('[data-move="combine"]')) == {"cyan": -1, "magenta": -rest, "yellow": 0}


def test_the_board_and_the_help_show_the_matchs_own_goal_for_automata(visit, ada):
    match = ada.begin("lords-of-color", seed="goal", options={"automaton_goal": 12})
    visitor = visit(ada).sit_at(match)
    expect(visitor.find(".goal")).to_have_text(["0 of 12 to win"] * 2)
    visitor.tab("Help")
    expect(visitor.find(".help")).to_contain_text("With 12 cards it wins.")
