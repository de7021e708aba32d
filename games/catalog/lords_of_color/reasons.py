"""Lists the moves that a player may expect and can't make, each with the refusal that it would get."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial

from games.catalog.lords_of_color import moves
from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import Color
from games.catalog.lords_of_color.components.pigments import PIGMENTS
from games.catalog.lords_of_color.rules import answers
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.rules.turn import Turn, current_turn
from games.catalog.lords_of_color.state import Lord, LordsState
from games.engine.game import Reason
from games.engine.shapes import Move, Refusal


def reasons(kit: Kit, state: LordsState, seat: int) -> list[Reason]:
    """The answers to this seat's prompt that are refused, then the conversions that it can't pay for."""
    if state.over or not state.lords or seat in state.automata:
        return []
    found: list[Reason] = []
    if (turn := current_turn(kit, state)) and turn.seat == seat:
        found += _refused(_expected_answers(turn), partial(answers.answer, turn))
    return [*found, *_conversions(kit, state.lords[seat], seat)]


def _refused(expected: Iterable[Move], decide: Callable[..., object]) -> Iterator[Reason]:
    """Asking the rules keeps each reason equal to the refusal that the move would get."""
    for move in expected:
        try:
            decide(move)
        except Refusal as refusal:
            yield Reason(move, refusal.with_traceback(None))


def _expected_answers(turn: Turn) -> list[Move]:
    match effect := turn.effect:
        case fx.ActivateEffect():
            return [_activate(color) for color in _among(turn, effect.among)]
        case fx.CombineEffect():
            return [moves.Combine(colors=pair) for pair in turn.pairs()]
        case fx.AbilitiesEffect():
            return [moves.UseAbility(color=color) for color in turn.active_colors()]
        case fx.SwapEffect():
            return [
                moves.Swap(deactivate=old, activate=new)
                for old in _among(turn, effect.deactivate)
                for new in _among(turn, effect.activate)
                if old in turn.lord.active and new != old
            ]
    return []


def _among(turn: Turn, among: fx.ColorRange) -> list[Color]:
    return [color for color in turn.kit.cards if turn.kit.accepts(among, color)]


@cache
def _activate(color: Color) -> Move:
    return moves.Activate(color=color)


# Cached, because most moves leave a lord as it was.
@lru_cache(maxsize=1024)
def _conversions(kit: Kit, lord: Lord, seat: int) -> tuple[Reason, ...]:
    own = kit.boards[lord.name].pigment
    expected = [moves.Convert(target=target, count=1) for target in PIGMENTS if target != own]
    return tuple(_refused(expected, partial(answers.convert, kit, lord, seat)))
