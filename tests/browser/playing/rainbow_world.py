"""Plays a short Rainbow World by keyboard alone. The other seat plays through the API."""

from playwright.sync_api import expect


def play(visitor, midway=lambda: None, look=lambda: None):
    """`visitor` is signed in. `look` is called in each distinct state of the page."""
    bo = visitor.server.player("Bo")
    match = visitor.player.begin("rainbow-world", seed="keyboard", guests=[bo], options={"minutes": 600})
    visitor.sit_at(match)

    def bo_moves(type, **fields):
        visitor.sees(bo.post(f"/matches/{match['id']}/moves", {"type": type, **fields})["match"]["version"])

    def lay(text):
        expect(visitor.field("Your card")).to_be_focused()
        visitor.page.keyboard.type(text)
        visitor.key_move(visitor.button("Lay the card"))

    def dock_shows(words, control):
        expect(visitor.find(".dock .asking")).to_contain_text(words)
        visitor.has_in_view(visitor.find(".dock .asking"), visitor.button(control))
        look()

    dock_shows("Write a fact", "Write a card")
    visitor.key_press(visitor.button("Write a card"))
    lay("The sea is fresh.")
    bo_moves("award", card=1)
    bo_moves("write_fact", text="Bees carry the post.")
    visitor.key_confirm(visitor.button("Award a candy to card 2"))
    midway()

    visitor.key_press(visitor.button("Cover card 1"))
    lay("Bees salt the sea.")
    visitor.key_press(visitor.button("History (1)"))
    visitor.tab_to(visitor.field("Another card that this event changed"))
    visitor.page.keyboard.press("ArrowDown")
    visitor.key_confirm(visitor.button("Merge"))
    expect(visitor.find(".card.buried")).to_have_count(2)

    visitor.key_press(visitor.button("Pause for a discussion"))
    expect(visitor.field("What needs talking over?")).to_be_focused()
    visitor.page.keyboard.type("Tea.")
    visitor.key_move(visitor.button("Pause play"))
    bo_moves("resume")
    dock_shows("1 of 2 voted to go on", "Vote to go on")
    visitor.key_confirm(visitor.button("Vote to go on"))

    bo_moves("satisfied", value=True)
    visitor.key_confirm(visitor.button("Vote to end: the world is complete"))
    expect(visitor.match).to_have_attribute("data-status", "finished")
    look()
