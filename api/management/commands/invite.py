from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from api.accounts import invitations
from api.models import StaffAct
from games.engine.shapes import Refusal
from games.exports.plain_text import printable
from games.management.arguments import whole_number


class Command(BaseCommand):
    help = "Print an invitation, which lets people sign up while TABLETOP_SIGN_UP is `invite`."

    def add_arguments(self, parser: CommandParser) -> None:
        uses, days = whole_number(1, invitations.MAX_USES), whole_number(1, invitations.MAX_DAYS)
        parser.add_argument(
            "--uses", type=uses, default=1, help="how many may sign up (default: %(default)s)"
        )
        parser.add_argument("--days", type=days, default=7, help="how long it lasts (default: %(default)s)")
        parser.add_argument("--note", default="", help="who it is for; only staff see this")

    def handle(self, *, uses: int, days: int, note: str, **_: Any) -> None:
        try:
            with transaction.atomic():
                row, code = invitations.issue(printable(note), uses, days)
                StaffAct.objects.create(
                    id=row.id, act="invite", reason=row.note or "tabletop invite", detail=row.id
                )
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        self.stdout.write(code)
        self.stdout.write(invitations.link(settings.PUBLIC_URL or "", code))
        people = "one person" if uses == 1 else f"{uses} people"
        self.stdout.write(
            f"This invitation lets {people} sign up, until {row.expires_at:%Y-%m-%d %H:%M} UTC."
        )
        if not settings.PUBLIC_URL:
            self.stdout.write("Put the server's address before the link, or set TABLETOP_PUBLIC_URL.")
