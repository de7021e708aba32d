"""Refuses a price that a lord can't pay, and says what is missing and whether converting would help."""

from collections.abc import Sequence

from games.catalog.lords_of_color.components.colors import Color, title
from games.catalog.lords_of_color.components.pigments import (
    NOTHING,
    PIGMENTS,
    Amounts,
    amounts_text,
    covers,
    only,
    reduced,
)
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.state import Lord
from games.engine.shapes import Refusal


def require_pigments(
    kit: Kit,
    lord: Lord,
    price: Amounts,
    subject: str = "That",
    discounts: Sequence[tuple[Color, Amounts]] = (),
) -> None:
    """`subject` names what is bought. `discounts` have already been taken off `price`."""
    if covers(lord.pigments, price):
        return
    missing, to_gain = reduced(price, lord.pigments), kit.conversions(lord, price)
    after = " after discounts" if discounts else ""
    detail = f"{subject} costs {amounts_text(price)}{after}, and you need {amounts_text(missing)} more."
    if to_gain:
        paid = only(kit.boards[lord.name].pigment, sum(to_gain) * kit.components.conversion_rate.value)
        detail += f" Converting {amounts_text(paid)} would cover it."
    raise Refusal(
        "cannot_afford",
        detail,
        price=_by_pigment(price),
        held=_by_pigment(lord.pigments),
        missing=_by_pigment(missing),
        discounts=[{"card": card, "saving": _by_pigment(saving)} for card, saving in discounts],
        conversions=[
            {"type": "convert", "target": target, "count": count}
            for target, count in _by_pigment(to_gain or NOTHING).items()
            if count
        ],
    )


def require_total(lord: Lord, result: Color, total: int) -> None:
    """A combination is paid in any pigments. Converting lowers the number held, so it never helps."""
    if (held := sum(lord.pigments)) < total:
        raise Refusal(
            "cannot_afford",
            f"Making {title(result)} costs {total} pigments, and you have {held}.",
            color=result,
            price_total=total,
            held_total=held,
            missing_total=total - held,
        )


def _by_pigment(amounts: Amounts) -> dict[str, int]:
    return dict(zip(PIGMENTS, amounts, strict=True))
