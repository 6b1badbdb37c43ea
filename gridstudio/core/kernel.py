"""Inner loops that run as plain Python until their compiled form is worth having, and is ready.

Either way the numbers must be the same, bit for bit. So a kernel has no `**`, none of numpy's
sums or `exp`, and no arithmetic that overflows an array's narrow integers.
"""

import functools
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple, TypeVar, cast, overload

import numpy as np

from gridstudio.core.compiler import Compilation, compiles_first
from gridstudio.core.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

# A call of more rounds than these waits: for a kernel that is on disk, and for any.
_FEW_ROUNDS, _MOST_ROUNDS = 4_000, 40_000
_QUICK_ROUNDS = 100  # up to so many are made exactly, even at a glance


class _Thread(threading.local):
    is_interpreting = is_glancing = False


_thread = _Thread()


@contextmanager
def glancing() -> Iterator[None]:
    """Say that what this thread works out in this block is only to be looked at, and not kept.

    A kernel that is not ready may then give numbers that are rounded differently: see `roughly`.
    """
    before, _thread.is_glancing = _thread.is_glancing, True
    try:
        yield
    finally:
        _thread.is_glancing = before


def is_glancing() -> bool:
    return _thread.is_glancing


class _NotCompiled(Exception):
    """There is no compiled form for arguments of these types."""


def _refuse(*arguments: Any) -> None:
    raise _NotCompiled


def _longest(*arguments: Any) -> int:
    sizes = (
        _longest(*each) if isinstance(each, tuple) else getattr(each, "size", 1)
        for each in arguments
    )
    return max(sizes, default=1)


class Kernel:
    """A function of arrays, numbers and tuples of those. See `KernelDecorator`."""

    # True or False has every call made that way, for tests and benchmarks.
    interpreted: ClassVar[bool | None] = None

    def __init__(
        self,
        function: Callable[..., Any],
        rounds: Callable[..., int] = _longest,
        before_compiling: Callable[[], object] | None = None,
        meanwhile: Callable[..., Any] | None = None,
        roughly: Callable[..., Any] | None = None,
        **options: Any,
    ) -> None:
        functools.update_wrapper(self, function)
        self.py_func, self._rounds = function, rounds
        self._meanwhile, self._roughly = meanwhile, roughly
        self._before_compiling, self._options = before_compiling, options
        self._dispatcher: Any = None
        self._compilations: dict[object, Compilation[None]] = {}

    def __call__(self, *arguments: Any) -> Any:
        if _thread.is_interpreting:  # one kernel calls another
            return self.py_func(*arguments)
        if Kernel.interpreted:
            return self._interpret(arguments, self._meanwhile)
        if self._dispatcher:
            try:
                return self._dispatcher(*arguments)
            except _NotCompiled:
                pass
        compilation, rounds = self._compilation_for(arguments), self._rounds(*arguments)
        may_be_rough = _thread.is_glancing and rounds > _QUICK_ROUNDS
        stand_in = (may_be_rough and self._roughly) or self._meanwhile
        if compilation.done or self._must_wait(compilation, rounds, bool(stand_in)):
            compilation.result()
            self._compile(arguments)  # nothing to do, unless `_kind_of` missed a difference
            return self._dispatcher(*arguments)
        compilation.start_if_it_pays()
        began = time.perf_counter()
        result = self._interpret(arguments, stand_in)
        compilation.note_interpreted(time.perf_counter() - began)
        return result

    def __reduce__(self) -> str:
        return self.py_func.__qualname__

    def _must_wait(self, compilation: Compilation[None], rounds: int, has_stand_in: bool) -> bool:
        if Kernel.interpreted is False or (rounds > _MOST_ROUNDS and not has_stand_in):
            return True
        if compiles_first():
            return rounds > _FEW_ROUNDS or compilation.start_if_it_pays()
        return rounds > _FEW_ROUNDS and not has_stand_in and compilation.is_on_disk

    def _interpret(self, arguments: tuple[Any, ...], stand_in: Callable[..., Any] | None) -> Any:
        _thread.is_interpreting = True
        try:
            with np.errstate(all="ignore"):
                return (stand_in or self.py_func)(*arguments)
        finally:
            _thread.is_interpreting = False

    def _compilation_for(self, arguments: tuple[Any, ...]) -> Compilation[None]:
        kind = _kind_of(arguments)
        if kind not in self._compilations:
            build = functools.partial(_build, self, kind)
            identify = functools.partial(fingerprint, self.py_func, self._options, kind)
            is_ours = self.py_func.__module__.startswith("gridstudio.")
            is_named = "<locals>" not in self.py_func.__qualname__
            remote = build if is_ours and is_named else None
            self._compilations.setdefault(kind, Compilation(identify, build, remote))
        return self._compilations[kind]

    def _compile(self, arguments: tuple[Any, ...]) -> None:
        dispatcher = self._compiled
        types = tuple(map(dispatcher.typeof_pyval, arguments))
        if types not in dispatcher.overloads:
            dispatcher.compile(types)

    @property
    def _compiled(self) -> Any:
        if self._dispatcher is None:
            from gridstudio.core.jit import compiled

            if self._before_compiling:
                self._before_compiling()
            dispatcher: Any = compiled(self.py_func, **self._options)
            dispatcher._compile_for_args = _refuse  # or it would compile on its caller's thread
            self._dispatcher = dispatcher
        return self._dispatcher

    @property
    def _numba_type_(self) -> Any:
        """Lets one kernel call another."""
        return self._compiled._numba_type_


class KernelDecorator:
    """Marks an inner loop. Options may be given to it, or when it is made.

    Options:
        rounds: given a call's arguments, returns about how often its innermost loop goes round.
            By default, that is the size of its largest array.
        before_compiling: teaches numba anything special that the function uses.
        meanwhile: does the same, to the bit, with whole arrays. It is called in place of the
            plain loop, and then no call waits for the compiler.
        roughly: does the same but for rounding. It takes that place only while `glancing`.
        Any others are numba's.
    """

    def __init__(self, **options: Any) -> None:
        self._options = options

    @overload
    def __call__(self, function: Function, /) -> Function: ...
    @overload
    def __call__(self, /, **options: Any) -> "KernelDecorator": ...
    def __call__(self, function: Any = None, /, **options: Any) -> Any:
        if function is None:
            return KernelDecorator(**self._options | options)
        return Kernel(function, **self._options)


kernel = KernelDecorator()


class _ArrayKind(NamedTuple):
    dtype: np.dtype[Any]
    dimensions: int
    order: str  # "C", "F", or "A" for any other
    writeable: bool


class _TupleKind(NamedTuple):
    cls: type
    items: tuple[object, ...]


def _kind_of(value: Any) -> object:
    """Return all that compiling needs to know of an argument."""
    if isinstance(value, np.ndarray):
        flags = value.flags
        order = "C" if flags.c_contiguous else "F" if flags.f_contiguous else "A"
        return _ArrayKind(value.dtype, value.ndim, order, flags.writeable)
    if isinstance(value, tuple):
        return _TupleKind(type(value), tuple(map(_kind_of, value)))
    return type(value)


def _example_of(kind: Any) -> Any:
    if isinstance(kind, _ArrayKind):
        array = np.zeros((3,) * kind.dimensions, kind.dtype, "F" if kind.order == "F" else "C")
        array = array[::2] if kind.order == "A" else array
        array.flags.writeable = kind.writeable
        return array
    if isinstance(kind, _TupleKind):
        return tuple.__new__(cast(Any, kind.cls), map(_example_of, kind.items))
    return kind()


def _build(wanted: Kernel, kind: object) -> None:
    wanted._compile(_example_of(kind))
