"""Running one of our modules in another Python process."""

import sys
from pathlib import Path

# Given this and a module's name, a program of the standalone folder runs that module.
MODULE_OPTION = "--module"
# Set by those programs. Another, which a user has frozen us into, does not know the option.
is_standalone = False

_PROGRAM = (
    "import runpy, sys; _, home, module = sys.argv; "
    "sys.path.insert(0, home); import gridstudio; del sys.path[0], sys.argv[1:]; "
    "runpy.run_module(module, run_name='__main__', alter_sys=True)"
)


def can_run_modules() -> bool:
    """Whether `module_command` works. It does not where Python is part of some other program."""
    is_python = Path(sys.executable or "").name.lower().startswith("python")
    return is_standalone or (is_python and not getattr(sys, "frozen", False))


def module_command(module: str) -> list[str]:
    """Return the command that runs a module of this very copy of the package.

    The user's script is not run again, as multiprocessing would. With -P, a student's random.py
    or queue.py is not taken for Python's.
    """
    if is_standalone:
        return [sys.executable, MODULE_OPTION, module]
    return [sys.executable, "-P", "-c", _PROGRAM, str(Path(__file__).parents[2]), module]
