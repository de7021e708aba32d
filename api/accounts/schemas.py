import unicodedata
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, StrictBool
from typing_extensions import TypedDict

from api.accounts.codes import TypedCode
from api.http.schemas import Day, Id, IsBot, Page, Time
from games.engine.shapes import Shape, Text
from games.engine.text import shows_something


def _on_one_line(text: str) -> str:
    line = " ".join(text.split())
    if any(unicodedata.category(character) == "Cc" for character in line):
        raise ValueError("Leave out control characters.")
    if not shows_something(line):
        raise ValueError("Use at least one character that can be seen.")
    return line


Name = Annotated[Text, Field(max_length=40), AfterValidator(_on_one_line)]


# Signing up has no class of its own, because programs on generated clients pass this one by name.
class PlayerName(Shape):
    # The document keeps `name` required, as it was released.
    model_config = ConfigDict(json_schema_extra={"required": ["name"]})

    name: Name | None = Field(
        None, description="Only `PATCH /players/me` may leave it out.", examples=["Ada"]
    )
    label: Name | None = Field(None, description="Only when signing up: a name for this device's token.")
    code: TypedCode | None = Field(
        None, description="Only when signing up to a closed club: an invitation or a match's invite code."
    )
    is_bot: StrictBool | None = Field(
        None, description="True marks the player as a program. The mark can't be taken off."
    )


class NewToken(Shape):
    label: Name | None = Field(None, description="What it is for.", examples=["phone"])


class Player(TypedDict):
    id: Id
    name: str
    is_staff: bool
    is_bot: IsBot


class NewPlayer(Player):
    token: Annotated[str, Field(description="Shown only now.")]


class Token(TypedDict):
    id: Id
    label: str | None
    created_at: Time
    current: Annotated[bool, Field(description="Whether this request was made with it.")]
    last_used_on: Annotated[Day | None, Field(description="In UTC. Null if no use is recorded.")]
    is_last_way_in: Annotated[
        bool,
        Field(
            description="I have no other token, and no way of signing in that is on. Warn before deleting it."
        ),
    ]


class IssuedToken(Token):
    token: Annotated[str, Field(description="Shown only now.")]


class StreamTicket(TypedDict):
    ticket: str
    expires_at: Time


class TokenPage(Page):
    results: list[Token]
