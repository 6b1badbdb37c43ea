"""Direct solvers for the equations of a chain, and what every solver of them looks like."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.linalg.lapack import dgbtrf, dgbtrs
from scipy.sparse import csr_array
from scipy.sparse.linalg import splu

from gridstudio.core.arrays import Floats
from gridstudio.core.progress import Progress
from gridstudio.mdp.solver.blocks import aside

# Arithmetic that takes a fraction of a second.
_MOST_BAND_WORK = 4e9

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

    def eliminate() -> Any:
        # The diagonal dominates, so no pivoting is needed and a symmetric ordering fills least.
        return splu(
            matrix.T,
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            relax=1,
            panel_size=4,
            options={"SymmetricMode": True},
        )

    try:
        factors = eliminate() if matrix.shape[0] <= 1000 else aside(eliminate, progress)
    except RuntimeError:
        return lambda target, _: np.full_like(target, np.nan)
    return lambda target, _: factors.solve(target, "T")


def is_banded(matrix: csr_array) -> bool:
    """Whether the entries all lie in a narrow band about the diagonal, and mostly fill it."""
    size, width = matrix.shape[0], sum(_reaches(matrix)) + 1
    return size * width <= 3 * matrix.nnz and size * width**2 <= _MOST_BAND_WORK


def _reaches(matrix: csr_array) -> tuple[int, int]:
    """How far the entries lie to the left of the diagonal, and to its right."""
    rows, starts = np.arange(matrix.shape[0]), matrix.indptr[:-1]
    left = rows - np.minimum.reduceat(matrix.indices, starts)
    return int(left.max()), int((np.maximum.reduceat(matrix.indices, starts) - rows).max())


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
