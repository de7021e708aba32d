"""Deployments for the benchmarks, on a temporary PostgreSQL (with fsync on) and a temporary Redis."""

import tempfile
from contextlib import ExitStack, contextmanager

from tests.system.servers import Deployment
from tests.system.services import Postgres, Redis


@contextmanager
def sites():
    """Yields a function that makes a deployment with an empty store. Keywords are environment variables."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="tabletop-bench-"))
        postgres, redis = stack.enter_context(Postgres(fsync=True)), stack.enter_context(Redis())

        def new_site(embedded=False, **variables):
            services = () if embedded else (postgres, redis)
            site = Deployment(tempfile.mkdtemp(dir=folder), *services, **variables)
            site.postgres, site.redis = postgres, redis
            return stack.enter_context(site)

        yield new_site
