"""Makes the pictures in docs/images from seeded matches: `python -m tests.browser.screenshots`."""

import random
import tempfile
from pathlib import Path

from tests.browser.visitor import Visitor, chromium
from tests.system.servers import Deployment

IMAGES = Path(__file__).parents[2] / "docs" / "images"
WINDOW = {"viewport": {"width": 1280, "height": 1000}}

FACTS = [
    "Every town keeps a lighthouse, however far inland it lies.",
    "The sea is fresh water, and the rivers are salt.",
    "Bees carry the post. They refuse bad news.",
    "Nobody may own a bridge, so nobody mends one.",
    "The moon is a seed, and farmers argue about what kind.",
    "Maps are sung, never drawn.",
    "Winter is elected every four years.",
]
EVENT_CARDS = {
    "red": "The Lantern War put out every light but one, and all roads now lead to it.",
    "orange": "A tinker learned to bottle the last light. Now every traveler carries some.",
    "yellow": "The young stopped learning the old ways, and made a festival of forgetting.",
    "green": "A year of hail grounded the bees. Nobody has had a letter since.",
    "purple": "Odile the Unhurried walked the whole coast backward, and changed everyone's mind.",
}
TALK = [
    (2, "Not the bees!"),
    (1, "I had a green candy, and no mercy."),
    (0, "Wait until you see who wins winter."),
]


def rainbow_world(ada, guests):
    match = ada.begin("rainbow-world", seed="picture", guests=guests)
    people, moves = [ada, *guests], f"/matches/{match['id']}/moves"
    for index, text in enumerate(FACTS):
        people[index % 3].post(moves, {"type": "write_fact", "text": text})
        for giver in (index + 1, index + 2)[: 1 + index % 2]:
            people[giver % 3].post(moves, {"type": "award", "card": index + 1})
    unwritten = dict(EVENT_CARDS)
    for seat, covers in [(1, 1), (2, 8), (1, 3)]:
        hand = ada.match(match["id"])["state"]["candies"][seat]
        color = next(color for color in unwritten if hand[color])
        card = {"type": "write_event", "text": unwritten.pop(color), "color": color, "covers": covers}
        people[seat].post(moves, card)
    for seat, text in TALK:
        people[seat].post(f"/matches/{match['id']}/messages", {"text": text})
    return match


def lords_of_color(ada, guests):
    match = ada.begin("lords-of-color", seed="picture", bots=["normal"])
    rng = random.Random(1)
    while (state := ada.wait_for_turn(match["id"])["state"])["round"] < 5 or len(state["your_tokens"]) > 2:
        legal = [choice["move"] for choice in ada.get(f"/matches/{match['id']}/legal-moves")["moves"]]
        wanted = [
            move for move in legal if move["type"] != "convert" and move.get("action", 1) in (1, 2, 3, 6)
        ]
        others = [move for move in wanted if move["type"] != "pass"]
        ada.post(f"/matches/{match['id']}/moves", rng.choice(others or wanted))
    return match


def rainboard(ada, guests):
    match = ada.begin(
        "rainboard", seed="picture", bots=["easy", "normal", "normal"], options={"setup": "random"}
    )
    ada.play(match["id"], moves=5)
    while ada.wait_for_turn(match["id"])["state"]["phase"] != "move":
        ada.play(match["id"], moves=1)
    return match


def fan_out_a_stack(visitor):
    visitor.tab("Talk")
    visitor.find('[data-stack="1"] .fan-out').click()
    visitor.find(".card.buried").first.wait_for()


def pick_a_token(visitor):
    visitor.find("button.token").last.click()


def aim_a_pawn(visitor):
    visitor.find(".square.movable").nth(2).click()
    visitor.find(".square.target").last.click()


SCENES = {
    "rainbow-world": (rainbow_world, fan_out_a_stack),
    "lords-of-color": (lords_of_color, pick_a_token),
    "rainboard": (rainboard, aim_a_pawn),
}


def main():
    with tempfile.TemporaryDirectory() as folder, Deployment(folder) as site, chromium() as browser:
        server = site.serve()
        ada, *guests = map(server.player, ["Ada", "Bashir", "Chiyo"])
        visitor = Visitor(browser, server, ada, WINDOW)
        for game, (play, pose) in SCENES.items():
            visitor.sit_at(play(ada, guests)).find(f'.game[data-game="{game}"]').wait_for()
            pose(visitor)
            visitor.page.screenshot(path=IMAGES / f"{game}.png")


if __name__ == "__main__":
    main()
