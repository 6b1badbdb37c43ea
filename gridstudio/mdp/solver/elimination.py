"""Direct solvers for the equations of a chain, and what every solver of them looks like."""

import ctypes
import weakref
from collections.abc import Callable
from threading import Event, Thread
from typing import cast

import numpy as np
from scipy.linalg.lapack import dgbtrf, dgbtrs
from scipy.sparse import csr_array
from scipy.sparse.linalg import splu

from gridstudio.core.arrays import Floats
from gridstudio.core.progress import Progress
from gridstudio.mdp.solver.bounds import SMALL_CHAIN

# The arithmetic in a band, and the states of any chain, that take a fraction of a second.
_MOST_BAND_WORK, _QUICK = 4e9, 1000
# In a small chain, a narrower band gains nothing on sparse elimination.
_LEAST_BAND = 30

Solver = Callable[[Floats, float], Floats]
"""Takes the right-hand side, and the factor by which the residual must at least shrink."""
Attempt = Callable[[Floats, float], Floats | None]
"""As a `Solver`, but gives None if it stalls."""


def factorize(matrix: csr_array, progress: Progress) -> Solver:
    """A direct solver. It answers NaN if the matrix is singular to rounding."""
    if not matrix.shape[0]:
        return lambda target, _: target
    if is_banded(matrix):
        return _factorize_band(matrix)

    if matrix.shape[0] <= _QUICK:
        return _factorize_sparse(matrix)
    return _Aside(matrix, progress)


def _factorize_sparse(matrix: csr_array) -> Solver:
    size = matrix.shape[0]
    try:
        # The diagonal dominates, so no pivoting is needed and a symmetric ordering fills least.
        factors = splu(
            matrix.T,
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            relax=1,
            panel_size=1 if size > SMALL_CHAIN and matrix.nnz < 4 * size else 4,
            options={"SymmetricMode": True},
        )
    except RuntimeError:
        return lambda target, _: np.full_like(target, np.nan)
    return lambda target, _: factors.solve(target, "T")  # type: ignore[call-overload]


class _Aside:
    """Factorizes on another thread, since SuperLU cannot be interrupted.

    If cancelled, that thread is left to finish unheeded. It stays for as long as the factors are
    wanted, because scipy frees them only on the thread that made them.
    """

    def __init__(self, matrix: csr_array, progress: Progress) -> None:
        made: list[Solver | Exception] = []
        ready, unwanted = Event(), Event()
        self._made = made
        weakref.finalize(self, unwanted.set)

        def keep() -> None:
            _held = _thread_state()
            try:
                made.append(_factorize_sparse(matrix))
            except Exception as error:
                made.append(error)
            ready.set()
            unwanted.wait()
            made.clear()

        # Not an executor's thread, for which the program would wait at exit.
        Thread(target=keep, name="elimination", daemon=True).start()
        while not ready.wait(0.05):
            progress(None)
        if isinstance(made[0], Exception):
            raise made[0]

    def __call__(self, target: Floats, reduction: float) -> Floats:
        return cast(Solver, self._made[0])(target, reduction)


def _thread_state() -> object:
    """The dictionary in which scipy lists the memory that it has given this thread.

    Unless the thread holds on to it, Python drops it at exit, and scipy then fails with an error.
    """
    address = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_GetDict", ctypes.pythonapi))()
    return ctypes.cast(address, ctypes.py_object).value


def is_banded(matrix: csr_array) -> bool:
    """Whether the entries all lie in a narrow band about the diagonal, and mostly fill it."""
    size, width = matrix.shape[0], sum(_reaches(matrix)) + 1
    if size <= SMALL_CHAIN and matrix.nnz < _LEAST_BAND * size:
        return False
    return size * width <= 3 * matrix.nnz and size * width**2 <= _MOST_BAND_WORK


def _reaches(matrix: csr_array) -> tuple[int, int]:
    """How far the entries lie to the left of the diagonal, and to its right."""
    matrix.sort_indices()
    rows, columns, bounds = np.arange(matrix.shape[0]), matrix.indices, matrix.indptr
    return int((rows - columns[bounds[:-1]]).max()), int((columns[bounds[1:] - 1] - rows).max())


def _factorize_band(matrix: csr_array) -> Solver:
    # Of the transpose, whose diagonal dominates its columns, so that no rows are swapped.
    size, (above, below) = matrix.shape[0], _reaches(matrix)
    band = np.zeros((size, 2 * below + above + 1))
    diagonals = np.arange(size) * (band.shape[1] - 1) + below + above
    band.ravel()[diagonals.repeat(np.diff(matrix.indptr)) + matrix.indices] = matrix.data
    factors, swaps, singular = dgbtrf(band.T, below, above, overwrite_ab=True)
    if singular:
        return lambda target, _: np.full_like(target, np.nan)
    return lambda target, _: dgbtrs(factors, below, above, target, swaps, trans=1)[0]


def falling_back(attempt: Attempt, make_other: Callable[[], Solver]) -> Solver:
    """A solver that turns to another for good, once `attempt` stalls."""
    other: Solver | None = None

    def solve(target: Floats, reduction: float) -> Floats:
        nonlocal other
        if other is None:
            if (answer := attempt(target, reduction)) is not None:
                return answer
            other = make_other()
        return other(target, reduction)

    return solve
