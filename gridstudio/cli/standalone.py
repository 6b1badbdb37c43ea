"""The two programs of the standalone folder: `gridstudio`, and the one for a double click.

With no Python beside them, they also stand in for it: `--script FILE` and `--module NAME`.
"""

import io
import os
import runpy
import sys
import traceback
from contextlib import redirect_stderr, suppress
from pathlib import Path

from platformdirs import user_documents_path

from gridstudio.cli import main as command_line
from gridstudio.core import child_process
from gridstudio.core.text import tr

SCRIPT_OPTION = "--script"


def main(has_terminal: bool = True) -> int:
    child_process.is_standalone = True
    option, *words = sys.argv[1:] or [""]
    if words and option in (SCRIPT_OPTION, child_process.MODULE_OPTION):
        sys.argv[:] = words
        return _run_python(words[0], is_script=option == SCRIPT_OPTION)
    return command_line.main() if has_terminal else _open_window()


def _run_python(name: str, is_script: bool) -> int:
    """Do as `python FILE` or `python -m NAME` would."""
    if is_script and not Path(name).is_file():
        problem = tr("There is no file '{name}'.", name=name)
        print(f"gridstudio: {problem}", file=sys.stderr)
        return command_line.BAD_INPUT
    try:
        if is_script:
            # Last, so that a student's random.py is not taken for Python's.
            sys.path.append(str(Path(name).resolve().parent))
            runpy.run_path(str(Path(name).absolute()), run_name="__main__")
        else:
            runpy.run_module(name, run_name="__main__", alter_sys=True)
    except Exception:
        traceback.print_exc()  # Left alone, it would open a dialog that nobody expects.
        return 1
    return 0


def _open_window() -> int:
    """Run the command line's job, and show on the screen what it refuses."""
    if not sys.argv[1:]:
        # Dialogs begin in the current folder, which after a double click is the program's own.
        with suppress(OSError):
            os.chdir(Path.home())
            os.chdir(user_documents_path())
    with redirect_stderr(io.StringIO()) as said:
        if (status := command_line.main()) != command_line.BAD_INPUT:
            return status

    if len(sys.argv) == 2 and (dropped := Path(sys.argv[1])).is_file():
        from gridstudio.gui import app

        return app.main(None, dropped, None)  # which says what is wrong, in the user's language

    from gridstudio.gui.shell.application import show_refusal

    show_refusal(said.getvalue().rpartition("gridstudio: ")[2].strip())
    return status
