"""Exports and audits of a match's whole log, as the caller may see it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from django.http import HttpResponse

from api.exports.logs import with_log
from api.exports.schemas import Audit, AuditCheck, Export
from api.exports.signing import signed_export
from api.exports.tables import events_csv
from api.http.operation import JSON, Operation
from api.matches.endpoint import MatchEndpoint
from api.matches.presenter import MatchPresenter
from events.chain import Entry
from games import catalog
from games.engine import verifier
from games.engine.game import AnyGame
from games.engine.table import AnyTable
from games.exports import json_file
from games.exports.transcript import transcript
from games.selectors.matches import LostEvents

Renderer = Callable[[AnyGame, AnyTable, Sequence[Entry], Mapping[str, str]], bytes | str]


class ExportEndpoint(MatchEndpoint):
    tag = "exports"

    def export(self, presenter: MatchPresenter, render: Renderer, extension: str) -> HttpResponse:
        presenter, log = with_log(presenter, self.presenter_of)
        media_type = self.operation.media_type
        content = render(presenter.game, presenter.table, log, presenter.names_in(log))
        response = HttpResponse(content, media_type if media_type == JSON else f"{media_type}; charset=utf-8")
        name = f"{presenter.game.id}-{presenter.table.id}.{extension}"
        response["Content-Disposition"] = f'inline; filename="{name}"'
        return response


class JsonExport(ExportEndpoint):
    @Operation("export_match", response=Export, needs_token=False)
    def get(self, id: str) -> HttpResponse:
        """Export the log, to check it offline with `tabletop verify`."""
        return self.export(self.presenter(), lambda *match: json_file.dump(signed_export(*match)), "json")


class Transcript(ExportEndpoint):
    @Operation("export_transcript", media_type="text/plain", needs_token=False)
    def get(self, id: str) -> HttpResponse:
        """Export the match as plain text, one line for each event."""
        presenter = self.presenter()
        bots = presenter.lookups.bots(presenter.names_in([]))
        return self.export(presenter, partial(transcript, bots=bots), "txt")


class EventTable(ExportEndpoint):
    @Operation("export_match_csv", media_type="text/csv", needs_token=False)
    def get(self, id: str) -> HttpResponse:
        """Export the match as CSV for a spreadsheet, with a row for each event."""
        return self.export(self.presenter(), events_csv, "csv")


class MatchAudit(ExportEndpoint):
    @Operation("audit_match", needs_token=False)
    def get(self, id: str) -> Audit:
        """Check the hash chain, the seals, and every move and die, from what the caller may see."""
        losses = []
        try:
            presenter = self.presenter()
        except LostEvents as lost:
            presenter = self.presenter_of(lost.remainder)
            version = presenter.table.version + 1
            losses = [AuditCheck(name="head", status="failed", version=version, detail=lost.detail)]
        presenter, log = with_log(presenter, self.presenter_of)
        # If the log has lost its end, the snapshot still has the true head.
        lost_head = None if log[-1].hash == presenter.table.head else presenter.table.head
        report = verifier.verify(log, catalog.find, lost_head)
        checks = [
            AuditCheck(name=c.name, status=c.status, version=c.version, detail=c.detail)
            for c in report.checks
        ]
        return Audit(ok=report.fault is None and not losses, head=report.head, checks=checks + losses)
