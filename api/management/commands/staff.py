from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from api.models import Player
from games.engine.text import isolated
from games.exports.plain_text import printable
from games.management.arguments import parse_id


class Command(BaseCommand):
    help = "Make a player staff, who can read any match as a spectator, redact text and sign in to /admin/."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="PLAYER_ID", type=parse_id, help="from GET /api/v1/players/me")
        parser.add_argument("--remove", action="store_true", help="make them an ordinary player again")

    def handle(self, *, id: str, remove: bool, **_: Any) -> None:
        player = Player.objects.filter(id=id)
        if not player.update(is_staff=not remove):
            raise CommandError(f"There is no player {id}.")
        name = printable(isolated(player.get().name))
        if remove:
            self.stdout.write(f"{name} is no longer staff.")
        else:
            self.stdout.write(f"{name} is staff, and can sign in to /admin/ with any of their tokens.")
