"""Print every ratio from one run: `python -m tests.benchmarks [MODULE ...]`."""

import importlib
import os
import sys
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# So that one turn of warming up is enough. `start` measures what users get.
os.environ.setdefault("GRIDSTUDIO_COMPILE_FIRST", "1")


def main(names):
    found = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
    print("| Work | Against | Ratio | Target | Measured |\n|---|---|---|---|---|")
    for name in names or found:
        for row in importlib.import_module(f"tests.benchmarks.bench_{name}").rows():
            bounds = (("at least", row.at_least), ("at most", row.at_most))
            target = ", ".join(f"{word} {bound:g}" for word, bound in bounds if bound is not None)
            target += "" if row.met else " (**missed**)"
            ratio = f"{row.ratio:,.0f}" if row.ratio >= 100 else f"{row.ratio:.3g}"
            print(f"| {row.work} | {row.against} | {ratio} | {target} | {row.detail} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
