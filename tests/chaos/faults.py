"""Breaks each process in turn."""

import time
from random import Random

from tests.chaos import dying
from tests.system.processes import wait_for

# Fractions of the longest freeze.
FREEZES = (0.15, 0.2, 0.3, 0.4, 1)


def faults(plan, folder, servers, workers, postgres, redis):
    """Each iteration breaks one process, recovers it, and yields a description."""
    targets = {"web 1": servers[0], "worker 1": workers[0], "Redis": redis}
    targets |= {"web 2": servers[1], "worker 2": workers[1], "PostgreSQL": postgres}
    random = Random(plan.seed)
    while True:
        for name, process in targets.items():
            process.restart()
            yield f"killed {name}"
        for name, process in targets.items():
            process.freeze()
            time.sleep(random.choice(FREEZES) * plan.longest_freeze)
            process.thaw()
            yield f"froze {name}"
        kill_after_a_commit(random.choice(servers), folder)
        yield "killed after a commit"
        redis.flush()
        yield "flushed Redis"


def kill_after_a_commit(server, folder):
    order = folder / dying.order_for(server.pid)
    order.touch()
    wait_for(lambda: not order.exists() and not server.running, "a batch of several moves")
    server.start()
