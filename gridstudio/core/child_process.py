"""Running one of our modules in another Python process."""

import sys
from pathlib import Path

_PROGRAM = (
    "import runpy, sys; _, home, module = sys.argv; "
    "sys.path.insert(0, home); import gridstudio; del sys.path[0], sys.argv[1:]; "
    "runpy.run_module(module, run_name='__main__', alter_sys=True)"
)


def module_command(module: str) -> list[str]:
    """Return the command that runs a module of this very copy of the package.

    The user's script is not run again, as multiprocessing would. With -P, a student's random.py
    or queue.py is not taken for Python's.
    """
    return [sys.executable, "-P", "-c", _PROGRAM, str(Path(__file__).parents[2]), module]
