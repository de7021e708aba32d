from collections.abc import Iterable
from typing import Any

from games import auditing
from games.management.store_command import StoreCommand


class Command(StoreCommand):
    help = (
        "Verify every stored match, and compare its projections with its log. "
        "It writes nothing, is safe while the service runs, and exits with 1 if it finds a fault."
    )
    doing, done = "Auditing", "Audit done"

    def visit(self, match: str, options: dict[str, Any]) -> auditing.Finding:
        return auditing.audit(match)

    def store_faults(self) -> Iterable[str]:
        return auditing.store_faults()
