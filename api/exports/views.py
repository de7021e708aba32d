"""A match's whole history, as the caller may see it: to keep, to read and to check."""

from uuid import UUID

from django.http import HttpResponse
from pydantic import Field

from api.http.endpoint import JSON, Endpoint, Operation, route
from api.matches.presenter import MatchPresenter
from api.shapes import answers
from events import store
from events.chain import Entry, Json
from games import catalog
from games.engine import verifier
from games.engine.shapes import Refusal
from games.exports import json_file
from games.exports.transcript import transcript
from games.worlds.book import book

TEXT = "text/plain"
MARKDOWN = "text/markdown"


class Export(answers.Answer):
    """What `tabletop verify` checks."""

    format: int
    players: dict[UUID, str] = Field(description="Names by id, less erased players. They are not hashed.")
    events: list[answers.Event]  # type: ignore[valid-type]


class AuditCheck(answers.Answer):
    name: verifier.Name
    status: verifier.Status = Field(description="`pending` needs a secret that the end of the match opens.")
    version: int | None = Field(description="The event that it is about: if it failed, the first bad one.")
    detail: str


class Audit(answers.Answer):
    ok: bool = Field(description="Whether no check failed.")
    head: str = Field(description="The hash of the last event checked.")
    checks: list[AuditCheck]


def _seen_log(scene: MatchPresenter) -> list[Entry]:
    return scene.seen(store.read(scene.table.id, until=scene.table.version))


def _file(scene: MatchPresenter, content: bytes | str, media_type: str, extension: str) -> HttpResponse:
    response = HttpResponse(content, media_type if media_type == JSON else f"{media_type}; charset=utf-8")
    response["Content-Disposition"] = f'inline; filename="{scene.game.id}-{scene.table.id}.{extension}"'
    return response


class JsonExport(Endpoint):
    @Operation("export_match", answer=Export, needs_token=False)
    def get(self, id: str) -> HttpResponse:
        """Export the log, to check it offline with `tabletop verify`."""
        scene = self.scene(id)
        log = _seen_log(scene)
        return _file(scene, json_file.write(*scene.loaded, log, scene.names_in(log)), JSON, "json")


class Transcript(Endpoint):
    @Operation("export_transcript", media_type=TEXT, needs_token=False)
    def get(self, id: str) -> HttpResponse:
        """Export the match as plain text, one line for each event."""
        scene = self.scene(id)
        log = _seen_log(scene)
        return _file(scene, transcript(*scene.loaded, log, scene.names_in(log)), TEXT, "txt")


class Book(Endpoint):
    @Operation("export_book", media_type=MARKDOWN, needs_token=False)
    def get(self, id: str) -> HttpResponse:
        """Export a Rainbow World as a Markdown book: what is true, each stack's history, and the timeline."""
        scene = self.scene(id)
        if scene.game.id != "rainbow-world":
            raise Refusal("not_found", "Only a Rainbow World makes a book. Try export.txt.")
        log = _seen_log(scene)
        return _file(scene, book(*scene.loaded, log, scene.names_in(log)), MARKDOWN, "md")


class MatchAudit(Endpoint):
    @Operation("audit_match", answer=Audit, needs_token=False)
    def get(self, id: str) -> Json:
        """Check the hash chain, the seals, and every move and die, from what the caller may see."""
        scene = self.scene(id)
        log = _seen_log(scene)
        # A log that has lost its tail shows against the head in the snapshot.
        lost_head = None if log[-1].hash == scene.table.head else scene.table.head
        report = verifier.verify(log, catalog.find, lost_head)
        return {"ok": report.fault is None, "head": report.head, "checks": report.checks}


routes = [
    route("matches/<id:id>/export", JsonExport),
    route("matches/<id:id>/export.txt", Transcript),
    route("matches/<id:id>/export.md", Book),
    route("matches/<id:id>/audit", MatchAudit),
]
