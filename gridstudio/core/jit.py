"""Compiling with numba, cached on disk. Importing this module loads numba."""

import pickle
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import llvmlite
import numba
from numba.core import event, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from gridstudio.core import kernel_cache
from gridstudio.core.compiler import leave_if_exiting
from gridstudio.core.fingerprint import fingerprint
from gridstudio.core.version import VERSION

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function, made_from: object = None, **options: Any) -> Function:
    """`function` as a kernel that releases the GIL and is compiled at its first call.

    It is cached by its code, and by that of every function and constant that it uses; or else by
    what it is `made_from`.
    """
    kernel = numba.njit(nogil=True, error_model="numpy", **options)(function)
    kernel._cache = _Cache(made_from or function, options)
    return cast(Function, kernel)


class _Exit(event.Listener):  # type: ignore[misc]
    """Gives up between two passes of the compiler, so that an exit need not wait for the rest."""

    def on_start(self, event: Any) -> None:
        leave_if_exiting()

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:run_pass", _Exit())


class _Cache(NullCache):  # type: ignore[misc]
    """Stands in for numba's cache of one function."""

    def __init__(self, made_from: object, options: dict[str, Any]) -> None:
        self._made_from, self._options = made_from, options

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        payload = kernel_cache.load(self._name(signature, context.codegen()))
        try:
            return payload and CompileResult._rebuild(context, *pickle.loads(payload))
        except ImportError:  # it names the module of a function, which has since been moved
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        # Such code holds addresses, which mean nothing to another process.
        if not result.library.has_dynamic_globals:
            name = self._name(signature, result.codegen)
            kernel_cache.store(name, serialize.dumps(result._reduce()))

    def _name(self, signature: Any, codegen: Any) -> str:
        tools = VERSION, sys.version, numba.__version__, llvmlite.__version__
        target = codegen.magic_tuple(), numba.config.BOUNDSCHECK, str(signature)
        return fingerprint(self._made_from, self._options, tools, target)
