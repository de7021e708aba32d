from games.engine.game import Choice
from games.engine.shapes import Move

MOVE = Move(type="swap")


def test_a_label_names_its_seats_in_the_order_given():
    choice = Choice(MOVE, "Give {}'s card to {}", seats=(2, 0))
    assert choice.label_with(["Ada", "Bo", "Cy"]) == "Give Cy's card to Ada"


def test_a_label_without_seats_keeps_its_braces():
    assert Choice(MOVE, "Play {1, 2}").label_with(["Ada"]) == "Play {1, 2}"


def test_braces_in_a_name_are_shown_as_typed():
    assert Choice(MOVE, "Ask {} and {}", seats=(0, 1)).label_with(["{}", "{0.x}"]) == "Ask {} and {0.x}"
