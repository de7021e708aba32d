"""Prompts: the choices that steps ask a player to make."""

from typing import Literal

from pydantic import Field

from games.catalog.lords_of_color.components import card_text
from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import LordsColor, title
from games.catalog.lords_of_color.rules.turn import Turn
from games.catalog.lords_of_color.state import CardPart
from games.engine.shapes import Shape

PromptKind = Literal["gain", "activate", "combine", "use_ability", "move_disk", "exchange", "swap"]

ANSWERED_BY: dict[type[Shape], PromptKind] = {
    fx.IncomeEffect: "gain",
    fx.GainAnyEffect: "gain",
    fx.ActivateEffect: "activate",
    fx.CombineEffect: "combine",
    fx.AbilitiesEffect: "use_ability",
    fx.MoveDiskEffect: "move_disk",
    fx.ExchangeEffect: "exchange",
    fx.SwapEffect: "swap",
}


class PromptSource(Shape):
    """The origin of a prompt: an action's tier, and the card that it triggered, if any."""

    action: int
    tier: int
    color: LordsColor | None
    part: CardPart | None = Field(description="The card's effect or ability. Null if `color` is null.")


class LordsPrompt(Shape):
    """A choice that the match is waiting for."""

    seat: int
    kind: PromptKind = Field(description="Answer with a move whose `type` is this.")
    text: str
    optional: bool = Field(description="Whether `pass` is also a legal answer.")
    remaining: int = Field(description="How many more times it may be answered.")
    source: PromptSource
    abilities_used: tuple[LordsColor, ...] = Field(
        description="The colors whose abilities were already used, if `kind` is `use_ability`."
    )


def prompt(turn: Turn) -> LordsPrompt | None:
    kind, step = ANSWERED_BY.get(type(turn.effect)), turn.step
    if kind is None:
        return None
    return LordsPrompt(
        seat=step.seat,
        kind=kind,
        text=prompt_text(turn),
        optional=turn.is_optional,
        remaining=step.remaining,
        source=PromptSource(action=step.action, tier=step.tier, color=step.color, part=step.part),
        abilities_used=step.abilities_used,
    )


def prompt_text(turn: Turn) -> str:
    """The text of the card or action, with the current amounts and remaining uses."""
    step = turn.step
    match effect := turn.effect:
        case fx.IncomeEffect():
            text = f"Gain {turn.gain_count(effect)} of any one color."
        case fx.ActivateEffect():
            text = card_text.activation(effect, step.remaining)
        case fx.AbilitiesEffect():
            text = card_text.abilities(step.remaining)
        case _:
            text = turn.kit.power(step).text
    return f"{title(step.color)}'s {step.part}: {text}" if step.color else f"Action {step.action}: {text}"
