import msgspec
import pytest
from pydantic import ValidationError

from games import catalog
from games.catalog.lords_of_color import LORDS_OF_COLOR as GAME
from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.options import LordsOptions
from games.catalog.lords_of_color.state import LordsState
from games.engine.game import Outcome
from games.engine.memory import MemoryMatch
from games.engine.verifier import verify
from tests.games.catalog.lords_of_color.table import CANARY, Table


@pytest.mark.parametrize("goal", [5, 12, 20])
def test_an_automaton_wins_with_the_card_that_reaches_the_goal(goal):
    table = Table(people=2, automaton_goal=goal)
    while not table.outcome:
        table.bid("4444", "4444", "1235")
        while table.state.revealed and not table.outcome:
            table.automaton()
    assert table.outcome == Outcome((CANARY,), "automaton")
    assert len(table.state.lords[CANARY].active) == table.view().automaton_goal == goal


def test_the_default_is_the_rulebooks_goal():
    assert LordsOptions().automaton_goal == GAME.components.automaton_goal.value == 17


@pytest.mark.parametrize("goal", [4, 21, 12.5, True, None])
def test_the_goal_is_a_whole_number_from_5_to_20(goal):
    with pytest.raises(ValidationError, match="automaton_goal"):
        LordsOptions(automaton_goal=goal)


def test_the_log_leaves_out_the_default_goal():
    named, unnamed = (MemoryMatch(GAME, 1, options=given).log for given in ({"automaton_goal": 17}, {}))
    assert named == unnamed
    assert named[0].data["options"] == {"max_rounds": 100}


def test_a_match_with_another_goal_verifies():
    match = MemoryMatch(GAME, bots=["easy"], options={"automaton_goal": 5}, seed="short")
    while match.step():
        pass
    assert match.table.outcome.reason == "automaton"
    assert verify(match.log, catalog.find).is_proved


@pytest.mark.parametrize(
    ("goal", "text"), [(17, "Cy reached its goal."), (12, "Cy reached its goal of 12 cards.")]
)
def test_the_narration_names_a_goal_that_is_not_the_rulebooks(goal, text):
    won = ev.VictoryClaimed(seat=CANARY, reason="automaton")
    assert GAME.narrate(won, ["Ada", "Bo", "Cy"], LordsOptions(automaton_goal=goal)) == text


def test_a_fork_keeps_the_goal():
    position = msgspec.json.encode(GAME.forked(Table(people=1, automaton_goal=12).state, int))
    assert msgspec.json.decode(position, type=LordsState).automaton_goal == 12
