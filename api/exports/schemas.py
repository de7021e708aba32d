from uuid import UUID

from pydantic import Field

from api.http.schemas import ResponseShape
from api.matches.schemas.responses import Event
from games.engine import verifier


class Export(ResponseShape):
    """What `tabletop verify` checks."""

    format: int
    players: dict[UUID, str] = Field(description="Names by id, less erased players. They are not hashed.")
    events: list[Event]


class AuditCheck(ResponseShape):
    name: verifier.Name
    status: verifier.Status = Field(description="`pending` needs a secret that the end of the match opens.")
    version: int | None = Field(description="The event that it is about: if it failed, the first bad one.")
    detail: str


class Audit(ResponseShape):
    ok: bool = Field(description="Whether no check failed.")
    head: str = Field(description="The hash of the last event checked.")
    checks: list[AuditCheck]
