"""Files of format 1, as a release wrote them, must open and rerun in every later one.

`python -m tests.files.runs.test_frozen_runs` writes them anew. Once a release is out, do not: raise
the format, and keep reading these.
"""

from pathlib import Path

import pytest

import gridstudio
from gridstudio.files.runs.export import FILES, export_run
from gridstudio.files.runs.run_file import save_run
from tests.eventful import assert_same_run, eventful_run

FROZEN = Path(__file__).parent / "format_1_runs"
NAMES = ("dyna-q", "mc-prediction", "value-iteration")


def tables_in(folder):
    return {name: (folder / name).read_bytes() for name in FILES if name.endswith(".csv")}


@pytest.mark.parametrize("name", NAMES)
def test_an_old_recipe_and_an_old_saved_run_give_the_same_files(tmp_path, name):
    again = gridstudio.rerun(FROZEN / name, tmp_path / "again")
    opened = gridstudio.open_run(FROZEN / name / "run.gsrun")
    opened.export(tmp_path / "opened")
    assert tables_in(tmp_path / "again") == tables_in(FROZEN / name)
    assert tables_in(tmp_path / "opened") == tables_in(FROZEN / name)
    assert_same_run(opened.advance(episodes=3).run, again.advance(episodes=3).run)


if __name__ == "__main__":
    for name in NAMES:
        run = eventful_run(name)
        export_run(run, FROZEN / name)
        save_run(run, FROZEN / name / "run.gsrun")
