from api import models
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.matches.presenter import MatchPresenter
from api.moderation import blocks, evidence, reports
from api.moderation.schemas import Block, BlockedPlayer, BlockPage, NewBlock, NewReport, Report
from events.chain import timestamp
from games.selectors.matches import load


class ReportList(Endpoint):
    tag = "moderation"

    @Operation("file_report", status=201, refusals=("not_found", "too_many"))
    def post(self, body: NewReport) -> Report:
        """Report a message, a card, a name or a title to staff, who get a copy of it.

        Its author is not told. Reporting the same thing again answers with the first report.
        """
        found = evidence.find(MatchPresenter(*load(str(body.match)), self.me), body)
        report = reports.file(self.me.player, self.address, found, body.comment)
        closed_at = timestamp(report.closed_at) if report.closed_at else None
        return Report(id=report.id, created_at=timestamp(report.created_at), closed_at=closed_at)


def _present(block: models.Block) -> Block:
    player = BlockedPlayer(id=block.blocked.id, name=block.blocked.name, is_bot=block.blocked.is_bot)
    return Block(player=player, created_at=timestamp(block.created_at))


class BlockList(Endpoint):
    tag = "moderation"

    @Operation("list_blocks")
    def get(self) -> BlockPage:
        """List the players whom I have blocked, newest first."""
        rows = models.Block.objects.filter(player=self.me.player).select_related("blocked")
        return BlockPage(results=[_present(each) for each in rows.order_by("-created_at", "id")], next=None)

    @Operation("block_player", status=201, refusals=("not_found", "too_many"))
    def post(self, body: NewBlock) -> Block:
        """Block a player. I no longer get their talk or invitations, and they can't join a match that I host.

        They keep any seat that they have. Doing it twice is harmless.
        """
        return _present(blocks.block(self.me.player, str(body.player)))


class BlockDetail(Endpoint):
    tag = "moderation"
    path_parameters = {"player": "The blocked player's id."}

    @Operation("unblock_player", status=204)
    def delete(self, player: str) -> None:
        """Unblock a player. Doing it twice is harmless."""
        models.Block.objects.filter(player=self.me.player, blocked=player).delete()
