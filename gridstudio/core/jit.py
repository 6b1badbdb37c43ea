"""Compiling with numba, cached on disk. Importing this module loads numba."""

import hashlib
import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_config_lock = threading.Lock()


@cache
def _cache_folder(package: Path) -> Path:
    # numba misses edits to a callee in another file, and to the bounds-check flag.
    digest = hashlib.sha256(repr(numba.config.BOUNDSCHECK).encode())
    for source in sorted(package.rglob("*.py")):
        digest.update(source.read_bytes())
    root = os.environ.get("GRIDSTUDIO_CACHE") or user_cache_path("gridstudio", appauthor=False)
    return Path(root, "kernels", f"{package.name}-{digest.hexdigest()[:16]}")


def compiled(function: Function, **options: Any) -> Function:
    """`function` as a kernel that releases the GIL and is compiled at its first call.

    The cache lasts until any source in the function's own folder, or below it, changes.
    """
    folder = _cache_folder(Path(function.__code__.co_filename).parent)
    with _config_lock:
        previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            decorate = numba.njit(nogil=True, cache=True, error_model="numpy", **options)
            return cast(Function, decorate(function))
        finally:
            numba.config.CACHE_DIR = previous
