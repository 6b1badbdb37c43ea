"""Aggregation multigrid with Krylov cycles (Y. Notay's method), for large tangled chains.

Factorizing a random walk on a million cells takes gigabytes and cannot be interrupted. This
takes time and memory in proportion to the states.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import splu

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.jit import compiled
from gridstudio.core.progress import Progress

DIRECT_SIZE = 20_000
_COARSEST = 3000
_REMEMBERED = 6
_MOST_CYCLES = 120
_REDUCTION = 1e-7  # of the residual; callers refine the answer by solving again


def factorize(matrix: csr_array) -> Callable[[Floats], Floats]:
    """A direct solver. It answers NaN if the matrix is singular to rounding."""
    if not matrix.shape[0]:
        return np.copy
    try:
        # The diagonal dominates, so no pivoting is needed and a symmetric ordering fills least.
        factors = splu(
            matrix.T,
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            relax=1,
            panel_size=4,
            options={"SymmetricMode": True},
        )
    except RuntimeError:
        return lambda target: np.full_like(target, np.nan)
    return lambda target: factors.solve(target, "T")


def relax(matrix: csr_array, order: Ints, target: Floats, answer: Floats) -> None:
    """One Gauss-Seidel sweep."""
    _relax(*_rows(matrix), order, target, answer)


class Multigrid:
    def __init__(self, matrix: csr_array, progress: Progress) -> None:
        self._matrix, self._progress = matrix, progress
        self._direct: Callable[[Floats], Floats] | None = None
        size = matrix.shape[0]
        self._forward = np.arange(size, dtype=np.uint32)
        self._backward = self._forward[::-1].copy()
        self._group, coarse = np.arange(size, dtype=np.int32), matrix
        # Pairing twice makes groups of about four.
        for _ in range(6):
            progress(None)
            pairing = np.full(coarse.shape[0], -1, np.int32)
            count = _pair_up(*_rows(coarse), pairing)
            self._group = pairing[self._group]
            coarse = _merge(coarse, pairing, count)
            if count < size / 3:
                break
        self._groups = count
        self._solve_coarse = (
            factorize(coarse) if count <= _COARSEST else Multigrid(coarse, progress)._improve
        )

    def solve(self, target: Floats) -> Floats:
        if self._direct is None:
            answer, converged = self._minimize(target, _MOST_CYCLES, _REDUCTION)
            if converged:
                return answer
            self._direct = factorize(self._matrix)
        return self._direct(target)

    def _improve(self, target: Floats) -> Floats:
        return self._minimize(target, 2, 0.2)[0]

    def _minimize(self, target: Floats, cycles: int, reduction: float) -> tuple[Floats, bool]:
        """Generalized conjugate residuals, each direction found by one cycle."""
        answer, excess = np.zeros_like(target), -target
        enough = reduction**2 * _dot(target, target)
        past: list[tuple[Floats, Floats, float]] = []
        for _ in range(cycles):
            if _dot(excess, excess) <= enough:
                return answer, True
            direction = self._cycle(excess)
            effect = self._matrix @ direction
            for old_direction, old_effect, old_square in past:
                overlap = _dot(effect, old_effect) / old_square
                _add(-overlap, old_direction, direction, old_effect, effect)
            square = _dot(effect, effect)
            if not square > 0:
                break
            _add(-_dot(effect, excess) / square, direction, answer, effect, excess)
            past = [*past[1 - _REMEMBERED :], (direction, effect, square)]
        return answer, False

    def _cycle(self, target: Floats) -> Floats:
        self._progress(None)
        answer = np.zeros_like(target)
        relax(self._matrix, self._forward, target, answer)
        left = np.bincount(self._group, target - self._matrix @ answer, self._groups)
        answer += self._solve_coarse(left).take(self._group)
        relax(self._matrix, self._backward, target, answer)
        return answer


def _rows(matrix: csr_array) -> tuple[Array, Array, Array]:
    return matrix.indptr.view(np.uint32), matrix.indices.view(np.uint32), matrix.data


def _dot(one: Floats, other: Floats) -> float:
    # Not BLAS, whose threads would take the window's core.
    return float(np.einsum("i,i", one, other))


def _merge(matrix: csr_array, group: Ints, count: int) -> csr_array:
    size = matrix.shape[0]
    members = csr_array((np.ones(size), group, np.arange(size + 1, dtype=np.int32)), (size, count))
    return members.T.tocsr() @ csr_array(
        (matrix.data, group[matrix.indices], matrix.indptr), (size, count)
    )


@compiled
def _add(scale: float, one: Array, to_one: Array, other: Array, to_other: Array) -> None:
    for index in range(len(one)):
        to_one[index] += scale * one[index]
        to_other[index] += scale * other[index]


@compiled
def _relax(
    first: Array, columns: Array, entries: Array, order: Array, target: Array, answer: Array
) -> None:
    for at in range(len(order)):
        row = order[at]
        total, diagonal = target[row], 0.0
        for entry in range(first[row], first[row + 1]):
            if columns[entry] == row:
                diagonal += entries[entry]
            else:
                total -= entries[entry] * answer[columns[entry]]
        answer[row] = total * (1 / diagonal)


@compiled
def _pair_up(first: Array, columns: Array, entries: Array, group: Array) -> int:
    """Join each state to the free one that it most depends on; failing that, to a taken one."""
    count = 0
    for row in range(len(group)):
        if group[row] >= 0:
            continue
        free, free_pull, taken, taken_pull = -1, 0.0, -1, 0.0
        for entry in range(first[row], first[row + 1]):
            other, pull = np.int64(columns[entry]), -entries[entry]
            if other != row and group[other] < 0 and pull > free_pull * 1.001:
                free, free_pull = other, pull
            elif group[other] >= 0 and pull > taken_pull:
                taken, taken_pull = other, pull
        if free >= 0 and free_pull >= 0.25 * taken_pull:
            group[row] = group[free] = count
            count += 1
        elif taken >= 0:
            group[row] = group[taken]
        else:
            # It depends on nothing, so sweeps solve it and any group will do.
            group[row] = max(count - 1, 0)
            count = max(count, 1)
    return count
