"""Run the benchmarks. docs/performance.md describes them."""

import argparse
import subprocess
import sys
from importlib import import_module

from tests.benchmarks.sites import sites

ON_SITES = [
    "throughput",
    "games",
    "release",
    "signing",
    "growth",
    "ratings",
    "patches",
    "workers",
    "notices",
    "outages",
    "overload",
    "exporting",
]
# These are separate programs, with options for other sizes.
PROGRAMS = {"streams": [], "auditing": ["--postgres"], "league": []}
NAMES = [*ON_SITES, *PROGRAMS]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)} (default: all)")
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]!r}: choose from {', '.join(NAMES)}")
    sys.stdout.reconfigure(line_buffering=True)
    for name in names:
        print(f"\n== {name}")
        if name in PROGRAMS:
            subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *PROGRAMS[name]], check=True)
        else:
            with sites() as new_site:
                import_module(f"tests.benchmarks.{name}").run(new_site)


if __name__ == "__main__":
    main()
