import pytest

from tests.life.checks import CHECKS
from tests.life.run import Run
from tests.life.site import Site


@pytest.fixture
def new_run(db, clock, monkeypatch):
    """A failing test prints the last steps that were taken."""
    runs = []

    def new_run(seed, checks=CHECKS):
        runs.append(Run(Site(seed, clock, monkeypatch), seed, checks))
        return runs[-1]

    yield new_run
    for run in runs:
        print(*run.diary[-30:], sep="\n")
