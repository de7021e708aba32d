"""Plays five rounds of Lords of Color against two automata, by keyboard alone."""

from playwright.sync_api import expect

# By round, the action for each token, lowest token first. The later rounds ask few questions, to be quick.
PLAN = ("6531", "2356", "2222", "2222", "2216")
IS_BEFORE_FOCUS = "node => !!(node.compareDocumentPosition(document.activeElement) & 4)"


def play(visitor, midway=lambda: None, inspect=lambda phase: None):
    """Returns the finished Match. `inspect` gets "bidding", "reveal" or the move's type before each step."""
    match = visitor.player.begin("lords-of-color", seed="solo", options={"max_rounds": 5})
    visitor.sit_at(match)
    move_on, answers, result = (visitor.find(each) for each in (".move-on", ".dock [data-move]", ".result"))
    bids = 0
    while True:
        visitor.find(".move-on, .biddable, .dock [data-move], .result").first.wait_for()
        if result.count():
            return visitor.player.match(match["id"])
        if move_on.count():
            inspect("reveal")
            reach(visitor, move_on)
            visitor.key_press(move_on)
            expect(move_on).to_have_count(0)
        elif answers.count():
            inspect(answers.last.get_attribute("data-move"))
            make(visitor, answers.last)
        else:
            if bids == 10:
                midway()
            inspect("bidding")
            make(visitor, visitor.find(f'[data-action="{PLAN[bids // 4][bids % 4]}"]'))
            bids += 1


def reach(visitor, control):
    visitor.tab_to(control, backwards=control.evaluate(IS_BEFORE_FOCUS))


def make(visitor, control):
    reach(visitor, control)
    visitor.key_confirm(control)
