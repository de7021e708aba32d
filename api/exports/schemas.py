from typing import Annotated
from uuid import UUID

from pydantic import Field
from typing_extensions import TypedDict

from api.matches.schemas.responses import Event
from games.engine import verifier


class Export(TypedDict):
    """The file that `tabletop verify` checks."""

    format: int
    players: Annotated[
        dict[UUID, str], Field(description="Names by id, less erased players. They are signed, not hashed.")
    ]
    signature: Annotated[
        str, Field(description="A compact JWS of the last event's hash and of this whole file.")
    ]
    events: list[Event]


class AuditCheck(TypedDict):
    name: verifier.Name
    status: Annotated[
        verifier.Status, Field(description="`pending` needs a secret that the end of the match opens.")
    ]
    version: Annotated[
        int | None, Field(description="The event that it is about: if it failed, the first bad one.")
    ]
    detail: str


class Audit(TypedDict):
    ok: Annotated[bool, Field(description="Whether no check failed.")]
    head: Annotated[str, Field(description="The hash of the last event checked.")]
    checks: list[AuditCheck]
