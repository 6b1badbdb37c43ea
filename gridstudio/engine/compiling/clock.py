"""A clock that kernels can read, so that a user's loop can be ended however slow its rounds are.

It counts beats and not time, so a laptop that sleeps ends no loop.
"""

import ctypes
import functools
import threading
import time
from typing import Any

from llvmlite import binding
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from gridstudio.engine.compiling.lowering import types

BEATS_A_SECOND = 2
_SYMBOL = "gridstudio_beats"
_beats = ctypes.c_int64()
# By name, since a kernel that held the address could not be cached.
binding.add_symbol(_SYMBOL, ctypes.addressof(_beats))


def beats() -> int:
    return _beats.value


@functools.cache
def start_clock() -> None:
    def beat() -> None:
        while True:
            time.sleep(1 / BEATS_A_SECOND)
            _beats.value += 1

    threading.Thread(target=beat, name="gridstudio-clock", daemon=True).start()


type_callable(beats)(lambda context: lambda: types.int64)


@lower_builtin(beats)  # type: ignore[untyped-decorator]
def _read_beats(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    variable = builder.module.globals.get(_SYMBOL)
    if variable is None:
        variable = cgutils.add_global_variable(builder.module, cgutils.intp_t, _SYMBOL)
    return builder.load_atomic(variable, "monotonic", 8)
