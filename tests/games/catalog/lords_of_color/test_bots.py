from functools import cache
from itertools import islice
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from games.catalog.lords_of_color import LORDS_OF_COLOR as GAME
from games.catalog.lords_of_color import bots
from games.catalog.lords_of_color.bots.candidates import Candidates
from games.catalog.lords_of_color.bots.evaluation import Evaluator, lord_position
from games.catalog.lords_of_color.bots.recipes import CHALLENGES, Recipe, recipe
from games.catalog.lords_of_color.bots.search import cached_search
from games.catalog.lords_of_color.components.colors import COLORS, SPACES
from games.catalog.lords_of_color.components.pigments import PIGMENTS, reduced
from games.catalog.lords_of_color.moves import Activate, Convert, MoveDisk, Pass, UseAbility
from games.catalog.lords_of_color.options import LordsOptions
from games.catalog.lords_of_color.state import Lord, LordsState, PlacedToken, Step
from games.engine.game import Sight, Stamp
from games.engine.memory import EPOCH
from games.simulation import Entrant, play
from tests.games.catalog.lords_of_color.guessing import CERTAIN, guesses

KIT = GAME.kit
GREY = ("grey",) * 3
every_level = pytest.mark.parametrize("bot", bots.BOTS.values(), ids=bots.BOTS)


def position(step=None, pigments=(0, 0, 0), active=(), keys=0, disks=GREY, rival=(), automata=(1, 2)):
    """Celeste in seat 0, about to resolve this step or else to bid. `rival` is Orchid's active cards."""
    lords = (Lord("celeste", pigments, active, keys), Lord("orchid", (0, 20, 0), rival), Lord("canary"))
    state = LordsState(100, automata, disks, lords, round=1)
    if step is None:
        return state
    bids = tuple(
        PlacedToken(seat, 1, token) for seat in range(3) for token in KIT.components.lords[seat].tokens
    )
    return replace(state, bids=bids, revealed=True, action=step.action, agenda=(step,))


def choice_of(bot, state, seed=0):
    return bot(Sight(0, LordsOptions(), GAME.view(state, 0, {}), GAME.legal_moves(state, 0)), Random(seed))


def after(state, move):
    for event in GAME.decide(state, 0, move, None):
        state = GAME.evolve(state, event, Stamp(1, EPOCH))
    return state


@cache
def random_positions():
    random, positions = Random(1), []
    steps = [Step(0, action.action, 1) for action in KIT.components.actions]
    steps += [Step(0, 5, 1, color, part) for color in COLORS for part in ("effect", "ability")]
    for step in steps * 6:
        pigments = tuple(random.randrange(random.choice([4, 30])) for _ in PIGMENTS)
        active = tuple(random.sample(KIT.full_deck, random.randrange(12)))
        state = position(step, pigments, active, disks=tuple(random.choices(SPACES, k=3)), automata=())
        if GAME.view(state, 0, {}).prompt and not GAME.proceed(state, None, EPOCH):
            positions.append(state)
    return positions


def test_the_search_predicts_the_same_position_as_the_rules():
    kinds = set()
    for state in random_positions():
        now = lord_position(GAME.view(state, 0, {}), 0).position
        options = Candidates(Evaluator(KIT, "celeste", CHALLENGES), ("grey", "red"))
        for candidate in options.of(state.agenda[0], now):
            if candidate.ability:
                continue
            played = state
            for pigment, missing in zip(PIGMENTS, reduced(candidate.cost, now.pigments), strict=True):
                played = after(played, Convert(target=pigment, count=missing)) if missing else played
            played = after(played, candidate.move())
            assert lord_position(GAME.view(played, 0, {}), 0).position == candidate.after
            assert [step.color for step in played.agenda] == [step.color for step in candidate.then]
            kinds.add(candidate.move().type)
    assert kinds == {"gain", "activate", "combine", "move_disk", "exchange", "swap"}


@every_level
def test_every_kind_of_prompt_gets_a_legal_answer_after_at_most_two_conversions(bot):
    for state in random_positions():
        for _ in range(2):
            if isinstance(move := choice_of(bot, state), Convert):
                state = after(state, move)
        move = choice_of(bot, state)
        assert not isinstance(move, Convert)
        assert after(state, move) != state


def test_a_recipe_counts_the_missing_colors_and_the_disks_on_them():
    wanted = recipe(KIT, 0, "red", ("cyan", "green", "red"), 0, ("grey", "grey", "magenta"))
    assert wanted == Recipe((0, 6, 0), any_pigments=14, activations=1, combinations=1, blocked={"magenta"})


def test_a_recipe_counts_the_missing_keys():
    assert recipe(KIT, 0, "blue", ("blue",), 1, GREY) == Recipe((40, 0, 0), keys=2)


GREEN_CHALLENGE_CARDS = (
    "cyan",
    "magenta",
    "yellow",
    "coral",
    "periwinkle",
    "azure",
    "violet",
    "scarlet",
    "orange",
    "jungle",
)


@every_level
@pytest.mark.parametrize(
    ("color", "held"),
    [
        ("red", {"active": ("cyan", "red", "green", "blue")}),
        ("green", {"active": (*GREEN_CHALLENGE_CARDS, "green")}),
        ("blue", {"active": ("cyan", "blue"), "pigments": (20, 0, 0), "keys": 2}),
    ],
)
def test_a_bot_takes_an_immediate_win(bot, color, held):
    assert choice_of(bot, position(Step(0, 5, 3), **held)) == UseAbility(color=color)


@every_level
def test_a_bot_converts_exactly_the_pigments_that_an_activation_lacks(bot):
    state = position(Step(0, 3, 3), (8, 2, 0), ("yellow", "green", "blue"))
    assert choice_of(bot, state) == Convert(target="magenta", count=4)
    assert choice_of(bot, after(state, choice_of(bot, state))) == Activate(color="magenta")


@every_level
def test_a_bot_moves_a_disk_that_blocks_its_challenge(bot):
    state = position(Step(0, 6, 1), active=("red", "green", "blue"), disks=("grey", "grey", "red"))
    assert choice_of(bot, state) == MoveDisk(source="red", target="grey")


def rival_about_to_win(automata=(2,)):
    """Celeste may move a disk, and Orchid has Red, Green and Blue active."""
    return position(
        Step(0, 6, 1), (40, 0, 0), ("blue",), 2, rival=("red", "green", "blue"), automata=automata
    )


def test_hard_blocks_a_rival_with_a_disk():
    assert choice_of(bots.hard, rival_about_to_win()) == MoveDisk(source="grey", target="red")


def test_normal_does_not_block_a_rival():
    assert choice_of(bots.normal, rival_about_to_win()) == Pass()


@pytest.mark.parametrize(("goal", "move"), [(17, Pass()), (5, MoveDisk(source="grey", target="jungle"))])
def test_hard_blocks_an_automatons_next_card_only_if_it_may_reach_its_goal_first(goal, move):
    state = position(Step(0, 6, 1), (40, 0, 0), ("blue",), 2)
    automaton = Lord("orchid", active=("red", "green", "blue", "cyan"), top_card="jungle")
    state = replace(state, lords=(state.lords[0], automaton, state.lords[2]), automaton_goal=goal)
    assert choice_of(bots.hard, state) == move


@pytest.mark.parametrize("bot", [bots.hard, bots.steady], ids=["hard", "steady"])
def test_a_bot_without_noise_puts_its_last_token_on_the_winning_action(bot):
    state = position(active=("red", "green", "blue"))
    tokens = [board.tokens for board in KIT.components.lords]
    bids = tuple(PlacedToken(seat, 1, tokens[seat][turn]) for turn in range(3) for seat in range(3))
    assert {choice_of(bot, replace(state, bids=bids), seed).action for seed in range(10)} == {5}


@every_level
def test_bids_vary(bot):
    assert len({choice_of(bot, position(pigments=(3, 0, 0)), seed) for seed in range(8)}) > 1


def test_a_rival_who_knows_hards_code_cannot_work_out_its_tokens():
    rounds = list(islice(guesses("test"), 5))
    tokens = [chance for each in rounds for chance in each.tokens]
    assert mean(chance >= CERTAIN for chance in tokens) <= 0.1
    assert mean(tokens) < 0.6
    assert mean(each.placing for each in rounds) < 0.45


def test_hard_draws_its_bid_from_the_odds_that_such_a_rival_computes():
    state = position(pigments=(3, 0, 0))
    odds = bots.hard.bid_odds(GAME.view(state, 0, {}), 0)
    drawn = {choice_of(bots.hard, state, seed) for seed in range(20)}
    assert drawn <= odds.keys()
    assert {bid.token for bid in drawn} == {1, 6, 7, 12}


def test_the_search_cache_changes_no_move():
    state = position(pigments=(9, 2, 4), active=("cyan", "periwinkle", "orchid"))
    cached_moves = [choice_of(bots.hard, state, seed) for seed in range(4)]
    for seed, move in enumerate(cached_moves):
        cached_search.cache_clear()
        assert choice_of(bots.hard, state, seed) == move


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_each_challenge_can_be_won(challenge):
    entrant = Entrant(challenge, getattr(bots, f"{challenge}_only"))
    endings = (play(GAME, [entrant], {}, str(seed)).outcome.reason for seed in range(30))
    assert f"{challenge}_challenge" in endings


def test_a_match_without_automata_ends_in_a_win():
    entrants = [Entrant(level, bot) for level, bot in bots.BOTS.items()]
    assert play(GAME, entrants, {}, "three").outcome.reason.endswith("_challenge")
