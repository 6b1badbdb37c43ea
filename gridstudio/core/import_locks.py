"""Making it safe for threads to import a library at the same time.

Python locks each module alone. If one thread imports `numba` while another imports
`numba.extending`, each ends up with half of what the other is loading, and one of them fails. We
import libraries late and on any thread, and so do they and users' agents, so the cure has to be
in the lock: all the modules of a library share one.
"""

import importlib
from typing import Any

# Not every package: a user's may start our threads while it is being imported.
LIBRARIES = frozenset(
    {
        "PIL",
        "PySide6",
        "distributed",
        "gymnasium",
        "llvmlite",
        "matplotlib",
        "msgspec",
        "numba",
        "numpy",
        "openpyxl",
        "pandas",
        "platformdirs",
        "pygments",
        "rich",
        "scipy",
        "shiboken6",
        "tomli_w",
        "tomlkit",
    }
)


def lock_libraries_whole() -> None:
    """Let only one thread at a time import modules of any one of the `LIBRARIES`."""
    machinery: Any = vars(importlib)["_bootstrap"]  # there is no public hook ahead of the lock
    lock_of_module = machinery._get_module_lock

    def lock_of_library(name: str) -> object:
        library = name.partition(".")[0]
        return lock_of_module(library if library in LIBRARIES else name)

    machinery._get_module_lock = lock_of_library
