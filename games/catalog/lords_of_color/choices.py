"""Lists the legal moves, each with the label, cost and preview that a client shows."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations

from pydantic import Field

from games.catalog.lords_of_color import moves
from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import SPACES, Color, LordsColor, Space, title, titles
from games.catalog.lords_of_color.components.pigments import (
    PIGMENTS,
    Amounts,
    Pigment,
    Pigments,
    as_pigments,
    from_largest_piles,
    only,
    pile,
    price_text,
)
from games.catalog.lords_of_color.components.shapes import ACTIONS
from games.catalog.lords_of_color.rules import rounds
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.rules.turn import Turn, current_turn
from games.catalog.lords_of_color.state import Lord, LordsState
from games.engine.game import Choice
from games.engine.shapes import Shape

PASS = Choice(moves.Pass(), "Pass")


class LordsPreview(Shape):
    """The result that a legal move would have."""

    gain: Pigments | None = Field(None, description="The pigments gained by the move as listed.")
    result: LordsColor | None = Field(None, description="The color that a combination makes.")
    max_count: int | None = Field(None, description="The highest legal `count`. Cost and gain are per unit.")


def legal_moves(kit: Kit, state: LordsState, seat: int) -> list[Choice]:
    """This seat's bids or answers to the prompt, then `pass`, then its conversions."""
    if state.over or not state.lords or seat in state.automata:
        return []
    choices: list[Choice] = []
    if rounds.bidder(state) == seat:
        hand = rounds.hand(kit, state, seat)
        choices += [_bid(action, token) for action in ACTIONS for token in hand]
    elif (turn := current_turn(kit, state)) and turn.seat == seat:
        choices += _answers(turn)
        if turn.is_optional:
            choices.append(PASS)
    return [*choices, *_conversions(kit, state.lords[seat])]


def _answers(turn: Turn) -> Iterator[Choice]:
    match effect := turn.effect:
        case fx.IncomeEffect() | fx.GainAnyEffect():
            yield from (_gain(pigment, turn.gain_count(effect)) for pigment in PIGMENTS)
        case fx.ActivateEffect():
            yield from (
                _activate(color, cost) for color, cost in turn.activations(effect) if turn.can_pay(cost)
            )
        case fx.CombineEffect():
            yield from _combinations(turn, effect)
        case fx.AbilitiesEffect():
            yield from _abilities(turn)
        case fx.MoveDiskEffect():
            sources = [space for space in SPACES if space in turn.state.disks]
            yield from (_move_disk(old, new) for old in sources for new in SPACES if new != old)
        case fx.ExchangeEffect():
            yield from _exchanges(turn.lord, effect)
        case fx.SwapEffect():
            for old, new in turn.swaps(effect):
                label = f"Deactivate {title(old)} to activate {title(new)}"
                yield Choice(moves.Swap(deactivate=old, activate=new), label)


@cache
def _bid(action: int, token: int) -> Choice:
    return Choice(moves.Bid(action=action, token=token), f"Bid {token} on action {action}")


@cache
def _gain(pigment: Pigment, count: int) -> Choice:
    preview = LordsPreview(gain=as_pigments(only(pigment, count)))
    return Choice(moves.Gain(pigment=pigment), f"Gain {count} {pigment}", preview=preview)


@cache
def _activate(color: Color, cost: Amounts) -> Choice:
    return Choice(
        moves.Activate(color=color), f"Activate {title(color)} {price_text(cost)}", as_pigments(cost)
    )


@cache
def _move_disk(source: Space, target: Space) -> Choice:
    label = f"Move a disk from {title(source)} to {title(target)}"
    return Choice(moves.MoveDisk(source=source, target=target), label)


def _combinations(turn: Turn, effect: fx.CombineEffect) -> Iterator[Choice]:
    for first, second, result in turn.mixes(effect):
        pay = as_pigments(from_largest_piles(turn.lord.pigments, turn.kit.combine_cost(effect.tier, result)))
        orders = [(first, second)]
        # List the reverse order only if it matters: when both ingredients have an if-combined effect.
        if first != second and all(turn.kit.cards[each].effect.timing == "if_combined" for each in orders[0]):
            orders.append((second, first))
        for colors in orders:
            label = f"Combine {titles(colors)} into {title(result)} {price_text(pay.amounts)}"
            yield Choice(moves.Combine(colors=colors, pay=pay), label, pay, LordsPreview(result=result))


def _abilities(turn: Turn) -> Iterator[Choice]:
    for color, ability in turn.abilities():
        effect = ability.effect
        cost = effect.price if isinstance(effect, fx.BuyKeyEffect) else None
        if cost is None or turn.can_pay(cost.amounts):
            label = f"Use {title(color)}: {turn.kit.cards[color].ability.text}"
            yield Choice(moves.UseAbility(color=color), label, cost, _gain_preview(effect))


def _gain_preview(effect: fx.Effect) -> LordsPreview | None:
    return LordsPreview(gain=effect.pigments) if isinstance(effect, fx.GainEffect | fx.CashInEffect) else None


def _exchanges(lord: Lord, effect: fx.ExchangeEffect) -> Iterator[Choice]:
    for source, target in permutations(PIGMENTS, 2):
        if most := min(pile(lord.pigments, source), effect.most):
            move = moves.Exchange(source=source, target=target, count=1)
            preview = LordsPreview(gain=as_pigments(only(target, 1)), max_count=most)
            yield Choice(move, f"Exchange 1 {source} for 1 {target}", as_pigments(only(source, 1)), preview)


def _conversions(kit: Kit, lord: Lord) -> list[Choice]:
    own, rate = kit.boards[lord.name].pigment, kit.components.conversion_rate.value
    most = pile(lord.pigments, own) // rate
    return [_convert(own, target, rate, most) for target in PIGMENTS if most and target != own]


@lru_cache(maxsize=1024)
def _convert(own: Pigment, target: Pigment, rate: int, most: int) -> Choice:
    label = f"Convert {rate} {own} into 1 {target}"
    preview = LordsPreview(gain=as_pigments(only(target, 1)), max_count=most)
    return Choice(moves.Convert(target=target, count=1), label, as_pigments(only(own, rate)), preview)
