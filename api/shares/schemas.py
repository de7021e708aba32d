from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from api.http import times
from api.http.schemas import Id, IsBot, Page, Time
from games.engine.shapes import Shape


def _moment(value: object) -> datetime:
    if not isinstance(value, str):
        raise ValueError(times.HELP)
    return times.first_moment(value.strip())


class NewShare(Shape):
    expires_at: Annotated[datetime, BeforeValidator(_moment)] | None = Field(
        None, description="When it stops working. A time without a zone is in UTC. By default, never."
    )


class Sharer(TypedDict):
    id: Id
    name: str
    is_bot: IsBot


class Share(TypedDict):
    """Lets whoever holds its token read one match as a spectator."""

    id: Id
    match: Id
    player: Annotated[Sharer, Field(description="Who made it.")]
    label: Annotated[str, Field(description="What to call its maker at this table.")]
    created_at: Time
    expires_at: Time | None
    revocable: Annotated[bool, Field(description="Whether the caller can revoke it.")]


class IssuedShare(Share):
    """A new share, with its secret."""

    token: Annotated[str, Field(description="Send it as a bearer token. Shown only now.")]
    link: Annotated[str, Field(description="Opens the match in the browser client. It holds the token.")]


class SharePage(Page):
    results: list[Share]
