from typing import Annotated

from pydantic import Field

from api.http.schemas import Id, Page, ResponseShape, Time
from games.engine.shapes import Shape, Text


class NewMessage(Shape):
    text: Annotated[Text, Field(max_length=500)] = Field(examples=["Well played!"])


class Speaker(ResponseShape):
    id: Id
    name: str


class Message(ResponseShape):
    id: Id
    number: int = Field(description="Its place in this match's talk. A deleted message leaves a gap.")
    player: Speaker
    text: str
    created_at: Time


class MessagePage(Page[Message]):
    pass
