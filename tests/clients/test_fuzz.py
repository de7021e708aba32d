import subprocess
import sys

import pytest

from tests import contract
from tests.system.manual import ROOT
from tests.system.servers import clean_environment


@pytest.mark.tools
@pytest.mark.timeout(900)
def test_schemathesis_finds_no_failure_and_no_response_outside_the_document(tmp_path):
    # Hypothesis uses constants from imported modules, so only a separate process is reproducible.
    fixed = {"PYTHONHASHSEED": "0", "HYPOTHESIS_STORAGE_DIRECTORY": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-m", "tests.clients.fuzz"],
        cwd=ROOT,
        env=clean_environment() | fixed,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(done.stdout.splitlines()) == len(contract.operations())
