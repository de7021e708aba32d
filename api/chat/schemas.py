from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from api.http.schemas import Id, IsBot, Page, Time
from games.engine.shapes import Shape, Text


class NewMessage(Shape):
    text: Annotated[Text, Field(max_length=500)] = Field(examples=["Well played!"])


class Speaker(TypedDict):
    id: Id
    name: str
    is_bot: IsBot


class Message(TypedDict):
    id: Id
    number: Annotated[
        int, Field(description="Its place in this match's talk. A deleted message leaves a gap.")
    ]
    player: Speaker
    label: Annotated[str, Field(description="What to call its author, so that namesakes can be told apart.")]
    text: str
    created_at: Time


class MessagePage(Page):
    results: list[Message]
