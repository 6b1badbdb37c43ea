"""The processes that we start run our code, wherever the user's script is and whatever is by it."""

import os
import subprocess
import sys
from pathlib import Path

import gridstudio

SCRIPT = """
import sys, threading
sys.path.insert(0, sys.argv[1])
import gridstudio
from gridstudio.drawing.export.offscreen import with_qt
threading.Thread(target=lambda: print(with_qt(str, "drawn"))).start()
"""


def test_a_thread_can_draw_beside_a_students_own_module_of_a_standard_name(tmp_path):
    (tmp_path / "subprocess.py").write_text("raise SystemExit('homework')")
    environment = {name: each for name, each in os.environ.items() if name != "PYTHONPATH"}
    command = [sys.executable, "-P", "-c", SCRIPT, str(Path(gridstudio.__file__).parents[1])]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.stdout == "drawn\n", done.stderr


def test_the_worksheet_command_ends_in_a_process_that_has_no_qt_application_yet(tmp_path):
    line = "-m gridstudio worksheet windy --algorithm q-learning --out sheet.pdf"
    environment = os.environ | {"PYTHONPATH": str(Path(gridstudio.__file__).parents[1])}
    command = [sys.executable, *line.split()]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=120)
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
