"""Times the commands, Python calls and page requests on a table's study, as it grows tenfold in each way.

Usage: python -m everything PROGRAM [SIZE...], from the folder above. It prints a table of milliseconds.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from everything.calls import time_calls
from everything.commands import time_commands
from everything.requests import time_requests
from everything.site import Site

# Cases, grades and columns.
SIZES = {
    "Small": (1_000, 100, 30),
    "Usual": (10_000, 300, 30),
    "Cases x 10": (100_000, 300, 30),
    "Grades x 10": (10_000, 3_000, 30),
    "Columns x 10": (10_000, 300, 300),
}


def main(program: Path, names: list[str]) -> None:
    table: dict[str, list[str]] = defaultdict(list)
    for name in names:
        for measure in (time_commands, time_calls, time_requests):
            with tempfile.TemporaryDirectory() as folder:
                site = Site(program, Path(folder), *SIZES[name])
                measure(site)
            for what, milliseconds in site.medians().items():
                table[what].append(f"{milliseconds:,.0f}" if milliseconds >= 1 else f"{milliseconds:.1f}")
    print("| |", " | ".join(names), "|\n|" + "---|" * (1 + len(names)))
    for what, cells in table.items():
        print("|", " | ".join([what, *cells]), "|")


main(Path(sys.argv[1]).absolute(), sys.argv[2:] or list(SIZES))
