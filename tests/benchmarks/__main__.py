"""Print the tables of docs/performance.md: `python -m tests.benchmarks [MODULE ...]`.

Figures that are outside their bounds are named on standard error.
"""

import importlib
import os
import sys
from pathlib import Path

from tests.benchmarks.measure import Row, Table

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# So that one turn of warming up is enough. `start` measures what users get.
os.environ.setdefault("GRIDSTUDIO_COMPILE_FIRST", "1")


def print_line(cells):
    def text(cell):
        if isinstance(cell, str):
            return cell
        return f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"

    print(f"| {' | '.join(map(text, cells))} |", flush=True)


def print_header(names):
    print()
    print_line(names)
    print("|---" * len(names) + "|")


def main(names):
    found = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
    outside = []
    for name in names or found:
        print(f"\n## `{name}`")
        last = None
        for each in importlib.import_module(f"tests.benchmarks.bench_{name}").rows():
            if isinstance(each, Row):
                if not isinstance(last, Row):
                    print_header(("Work", "Against", "Ratio", "Measured"))
                print_line((each.work, each.against, each.ratio, each.detail))
                outside += [] if each.met else [each]
            elif isinstance(each, Table):
                print_header(each.header)
                for cells in each.rows:
                    print_line(cells)
            else:
                print(f"\n{each}")
            last = each
    for row in outside:
        bounds = f"{row.at_least or 0:g} to {row.at_most or float('inf'):g}"
        print(f"{row.work}: {row.ratio:.3g} is outside {bounds}", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:])
