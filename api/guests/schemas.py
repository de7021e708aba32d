from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from api.http.schemas import Id, IsBot, Page, Time
from api.moderation.schemas import GivenId
from games.engine.shapes import Shape


class NewInvitation(Shape):
    player: GivenId = Field(description="The id of the player to invite.")


class InvitedPlayer(TypedDict):
    id: Id
    name: str
    is_bot: IsBot


class Invitation(TypedDict):
    """Lets one player read a match and join it by its id. It holds no seat."""

    match: Id
    player: InvitedPlayer
    label: Annotated[str, Field(description="What to call the player, so that namesakes can be told apart.")]
    status: Annotated[
        str, Field(description="`open` or `declined`. The answer to a retry may also be `joined` or `ended`.")
    ]
    created_at: Time


class InvitationPage(Page):
    results: list[Invitation]
