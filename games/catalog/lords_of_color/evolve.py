"""Applies an event to the state."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import Color
from games.catalog.lords_of_color.components.pigments import minus, plus
from games.catalog.lords_of_color.components.shapes import Timing
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.state import CardPart, Lord, LordsState, PlacedToken, Step
from games.engine.shapes import Event


def evolve(kit: Kit, state: LordsState, event: Event, version: int) -> LordsState:
    match event:
        case ev.BidPlaced(sealed=sealed):
            token, salt = (sealed.token, sealed.salt) if sealed else (None, "")
            bid = PlacedToken(event.seat, event.action, token, version, salt)
            return replace(state, bids=(*state.bids, bid))
        case ev.StepEvent():
            return _after_step(kit, state, event)
        case ev.ActionOpened():
            steps = [Step(each.seat, event.action, each.tier) for each in event.standings if each.rewarded]
            return replace(state, action=event.action, agenda=_with_uses(kit, state, steps))
        case ev.StepSkipped() | ev.PromptPassed():
            return replace(state, agenda=state.agenda[1:])
        case ev.BidsRevealed():
            bids = tuple(PlacedToken(bid.seat, bid.action, bid.token) for bid in event.bids)
            return replace(state, bids=bids, revealed=True)
        case ev.BiddingOpened():
            opening = tuple(lord.pigments for lord in state.lords)
            state = replace(state, bids=(), revealed=False, action=0, opening_pigments=opening)
            return replace(state, round=event.round, first_player=event.first_player)
        case ev.PigmentsConverted():
            return _with_lord(state, event.seat, _lord_after(state.lords[event.seat], event))
        case ev.BoardsDealt():
            lords = [Lord(each.lord, each.pigments.amounts, top_card=each.top_card) for each in event.boards]
            return replace(state, lords=tuple(lords))
        case ev.VictoryClaimed():
            state = _with_lord(
                state, event.seat, _with_active(state.lords[event.seat], off=event.deactivated)
            )
            return replace(state, victory=(event.seat, event.reason), agenda=())
    raise ValueError(f"Lords of Color has no event {event.type}.")


def _after_step(kit: Kit, state: LordsState, event: ev.StepEvent) -> LordsState:
    """Spend one use of the current step, and put the steps that the event triggers in front of it."""
    step, *later = state.agenda
    if isinstance(event, ev.AbilityUsed):
        step = replace(step, abilities_used=(*step.abilities_used, event.color))
    if step.remaining > 1:
        later.insert(0, replace(step, remaining=step.remaining - 1))
    if triggered := _triggered(kit, event):
        nested = [Step(step.seat, step.action, step.tier, color, part) for color, part in triggered]
        later[:0] = _with_uses(kit, state, nested)
    state = replace(state, agenda=tuple(later))
    if isinstance(event, ev.DiskMoved):
        disk = state.disks.index(event.source)
        return replace(state, disks=(*state.disks[:disk], event.target, *state.disks[disk + 1 :]))
    return _with_lord(state, event.seat, _lord_after(state.lords[event.seat], event))


def _triggered(kit: Kit, event: ev.StepEvent) -> list[tuple[Color, CardPart]]:
    match event:
        case ev.AbilityUsed():
            return [(event.color, "ability")]
        case ev.ColorActivated(color=color) | ev.ColorsSwapped(activated=color):
            return _effects(kit, "immediate", color)
        case ev.ColorsCombined():
            return _effects(kit, "if_combined", *event.colors) + _effects(kit, "immediate", event.result)
    return []


def _effects(kit: Kit, timing: Timing, *colors: Color | None) -> list[tuple[Color, CardPart]]:
    return [(color, "effect") for color in colors if color and kit.cards[color].effect.timing == timing]


def _with_uses(kit: Kit, state: LordsState, steps: Iterable[Step]) -> tuple[Step, ...]:
    def uses(step: Step) -> int:
        effect = kit.power(step).does
        return effect.count if isinstance(effect, fx.ActivateEffect | fx.AbilitiesEffect) else 1

    # An automaton activates one card, however many uses the tier would give a lord.
    return tuple(
        step if step.seat in state.automata else replace(step, remaining=uses(step)) for step in steps
    )


def _lord_after(lord: Lord, event: Event) -> Lord:
    match event:
        case ev.PigmentsGained():
            return replace(lord, pigments=plus(lord.pigments, event.gained.amounts))
        case ev.ColorActivated():
            return replace(
                _with_active(lord, on=event.color), pigments=minus(lord.pigments, event.paid.amounts)
            )
        case ev.AutomatonActivated():
            return replace(_with_active(lord, on=event.color), top_card=event.top_card)
        case ev.AutomatonBlocked():
            return replace(lord, top_card=event.top_card)
        case ev.ColorsCombined():
            pigments = minus(lord.pigments, event.paid.amounts)
            return replace(_with_active(lord, off=event.colors, on=event.result), pigments=pigments)
        case ev.PigmentsConverted() | ev.PigmentsExchanged():
            pigments = plus(minus(lord.pigments, event.paid.amounts), event.gained.amounts)
            return replace(lord, pigments=pigments)
        case ev.ColorsSwapped():
            return _with_active(lord, off=(event.deactivated,), on=event.activated)
        case ev.ColorCashedIn():
            pigments = plus(lord.pigments, event.gained.amounts)
            return replace(_with_active(lord, off=(event.color,)), pigments=pigments)
        case ev.KeyBought():
            return replace(lord, keys=lord.keys + 1, pigments=minus(lord.pigments, event.paid.amounts))
    return lord


def _with_active(lord: Lord, off: Iterable[Color] = (), on: Color | None = None) -> Lord:
    active = list(lord.active)
    for color in off:
        active.remove(color)
    return replace(lord, active=(*active, on) if on else tuple(active))


def _with_lord(state: LordsState, seat: int, lord: Lord) -> LordsState:
    return replace(state, lords=(*state.lords[:seat], lord, *state.lords[seat + 1 :]))
