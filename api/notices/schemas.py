from typing import Annotated

from pydantic import AfterValidator, Field, StrictBool
from pydantic_core import PydanticCustomError
from typing_extensions import TypedDict

from api.notices.notice import KINDS
from games.engine.shapes import Shape

BY_KIND = f"By kind, whether I want it. The kinds are {', '.join(KINDS)}, and more may be added."


def _known_kinds(choices: dict[str, bool]) -> dict[str, bool]:
    cleaned = {kind.strip().lower(): is_wanted for kind, is_wanted in choices.items()}
    if not cleaned.keys() <= set(KINDS):
        facts = {"allowed": list(KINDS)}
        raise PydanticCustomError("not_allowed", f"The kinds of notice are {', '.join(KINDS)}.", facts)
    return cleaned


Changes = Annotated[
    dict[str, StrictBool],
    AfterValidator(_known_kinds),
    Field(description=BY_KIND, examples=[{"activity": False}]),
]


class NoticeChanges(Shape):
    """Kinds and channels that are left out stay as they are."""

    push: Changes = {}
    email: Changes = {}


class NoticeChoices(TypedDict):
    push: Annotated[dict[str, bool], Field(description=BY_KIND)]
    email: Annotated[dict[str, bool], Field(description=BY_KIND)]


class MuteState(TypedDict):
    muted: bool
