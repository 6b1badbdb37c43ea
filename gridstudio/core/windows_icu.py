"""Letting Qt start under Anaconda on Windows."""

import sys
from contextlib import suppress

_SEARCH_SYSTEM32_ONLY = 0x800


def load_windows_icu() -> None:
    """Load Windows' own icuuc.dll, which Qt needs from 6.10 on. Call it before importing Qt.

    conda puts a library of the same name, with other symbols, first in the search. A name that
    is already loaded is not searched for.
    """
    if sys.platform == "win32":
        import ctypes

        with suppress(OSError):  # An older Qt runs without it, and a newer one says what it lacks.
            ctypes.WinDLL("icuuc.dll", winmode=_SEARCH_SYSTEM32_ONLY)
