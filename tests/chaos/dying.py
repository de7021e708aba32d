"""`tabletop` whose web process, when told to, dies between a batch's commit and its answers.

The order is the file `die-PID` in its working folder. It then waits for a batch of several moves.
"""

import json
import os
import signal
from pathlib import Path

from django.core.signals import request_started

from config.cli import main

# Each line lists the match and the first version of each move of one batch.
STRUCK = "struck.ndjson"


def order_for(pid):
    return f"die-{pid}"


def record_struck(moves):
    with Path(STRUCK).open("a") as file:
        print(json.dumps(moves), file=file)


def wrap_commit(**_):
    from games.services import committing
    from games.services.append import Status

    # Of several threads, only one disconnects it.
    if not request_started.disconnect(wrap_commit):
        return
    commit, order = committing.commit, Path(order_for(os.getpid()))

    def commit_and_die(writes):
        statuses = commit(writes)
        stored = [write.rows for write, each in zip(writes, statuses, strict=True) if each is Status.STORED]
        # A timeout that a move applies first has no receipt.
        moves = [(rows.match, rows.after + 1) for rows in stored if rows.receipt]
        if len(moves) > 1 and order.exists():
            order.unlink()
            record_struck(moves)
            os.kill(os.getpid(), signal.SIGKILL)
        return statuses

    committing.commit = commit_and_die


if __name__ == "__main__":
    # Not before the first request, so that the command sets Django up as it always does.
    request_started.connect(wrap_commit)
    main()
