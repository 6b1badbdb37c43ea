"""Run students' programs, and print what `watch` makes of each.

    python -m tests.studies.run_students [FILE or FOLDER ...]

A program is a whole script that calls `gridstudio.watch` once. Its first line says what is wrong
with it: `# Mistake: none`, or the kinds that would be true of it, as in `# Mistake: argmax`.
"""

import io
import logging
import runpy
import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

import gridstudio

FOLDER = Path(__file__).with_name("students")


def programs(*places):
    paths = [Path(place) for place in places or [FOLDER]]
    return [each for path in paths for each in (sorted(path.glob("*.py")) or [path])]


def mistakes_in(path):
    kinds = path.read_text("utf-8").splitlines()[0].removeprefix("# Mistake:").split(",")
    return {kind.strip() for kind in kinds} - {"none"}


def difference_in(path):
    watch, made = gridstudio.watch, []

    def unseen(*arguments, **options):
        made.append(watch(*arguments, **options | {"show": False}))
        return made[-1]

    with patch.object(gridstudio, "watch", unseen, create=True), redirect_stdout(io.StringIO()):
        runpy.run_path(str(path), run_name="__main__")
    (env,) = made
    env.close()
    return env.difference if env.difference or env.updates_checked else "untested"


def verdict(path, difference):
    wanted = mistakes_in(path)
    if difference == "untested":
        return difference
    if not wanted:
        return "accused" if difference else "cleared"
    if not difference:
        return "missed"
    if not difference.kinds:
        return "unnamed"
    return "named" if set(difference.kinds) <= wanted else "misnamed"


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    tally = Counter()
    for program in programs(*sys.argv[1:]):
        found = difference_in(program)
        tally[said := verdict(program, found)] += 1
        print(f"{said:9} {program.stem:42} {', '.join(getattr(found, 'kinds', ()))}")
    print(dict(tally))
