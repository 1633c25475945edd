"""python -m benchmarks.load DATA [SCENARIO ...]: load the server, and fail on a missed target."""

import argparse
import resource
import shutil
import sys
from pathlib import Path

from rich.console import Console

from benchmarks.load import (
    first_load,
    growth,
    heavy,
    idle,
    latency,
    library,
    looking_up,
    parsers,
    processes,
)
from benchmarks.report import keep, show

SCENARIOS = {
    "rooms": latency.many_rooms,
    "ceiling": latency.ceiling,
    "crowd": latency.one_crowd,
    "processes": processes.scaling,
    "idle": idle.memory,
    "growth": growth.tap_cost,
    "first-load": first_load.weight,
    "heavy": heavy.burdens,
    "library": library.costs,
    "looking-up": looking_up.burdens,
    "parsers": parsers.growth,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds ml-latest-small.zip")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(SCENARIOS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=15, help="length of each run (default: 15)")
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.names if name not in SCENARIOS]:
        parser.error(f"no scenario called {unknown[0]}; choose from {', '.join(SCENARIOS)}")

    # The servers inherit this. The usual 1,024 open files are too few for the idle sockets.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    console = Console(width=shutil.get_terminal_size((160, 24)).columns)
    missed = []
    for name in arguments.names or SCENARIOS:
        rows = list(SCENARIOS[name](arguments.data, arguments.seconds))
        show(name, rows, console)
        keep(f"load-{name}", rows)
        missed += [row.work for row in rows if row.met is False]
    for work in missed:
        console.print(f"Missed: {work}", markup=False)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
