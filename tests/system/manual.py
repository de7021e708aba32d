"""Running the commands that the manual shows."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def example(page, name, language="sh"):
    """The code blocks between `<!-- name -->` and `<!-- end -->`."""
    section = (ROOT / page).read_text().split(f"<!-- {name} -->")[1].split("<!-- end -->")[0]
    blocks = re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)
    assert blocks
    return "".join(blocks)


def run_shell(script, site):
    """As in a terminal with this environment activated. Returns what it printed."""
    path = os.pathsep.join([str(site.bin), site.env["PATH"]])
    done = subprocess.run(
        ["bash", "-eu", "-o", "pipefail", "-c", script],
        cwd=site.folder,
        env=site.env | {"PATH": path, "no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout
