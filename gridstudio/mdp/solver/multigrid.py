"""Aggregation multigrid with Krylov cycles (Y. Notay's method), for large tangled chains.

Factorizing a random walk on a million cells takes gigabytes. This takes time and memory
in proportion to the states.
"""

import numpy as np
from scipy.sparse import csr_array

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.progress import Progress
from gridstudio.mdp.solver.elimination import Solver, factorize, falling_back
from gridstudio.mdp.solver.kernel import kernel

_COARSEST = 3000
_MOST_CYCLES = 60


def relax(matrix: csr_array, order: Ints, target: Floats, answer: Floats) -> None:
    """One Gauss-Seidel sweep."""
    _relax(*_rows(matrix), order, target, answer)


def multigrid(matrix: csr_array, progress: Progress) -> Solver:
    """An iterative solver that turns to a direct one if it stalls."""
    top = _Level(matrix, progress)

    def attempt(target: Floats, reduction: float) -> Floats | None:
        answer, converged = top.iterate(target, reduction, _MOST_CYCLES)
        return answer if converged else None

    return falling_back(attempt, lambda: factorize(matrix, progress))


class _Level:
    def __init__(self, matrix: csr_array, progress: Progress) -> None:
        self._progress = progress
        size = matrix.shape[0]
        self._forward = np.arange(size, dtype=np.uint32)
        self._backward = self._forward[::-1].copy()
        self._matrix, self._weights, self._remembered = matrix, np.ones(size), 2
        if (matrix.T @ self._weights < -1e-9 * matrix.diagonal()).any():
            self._balance()
        self._group, coarse = np.arange(size, dtype=np.int32), self._matrix
        # Pairing twice makes groups of about four.
        for _ in range(6):
            progress(None)
            pairing = np.full(coarse.shape[0], -1, np.int32)
            count = _pair_up(*_rows(coarse), pairing, np.zeros(len(pairing), np.uint8))
            self._group = pairing[self._group]
            coarse = _merge(coarse, pairing, count)
            if count < size / 3:
                break
        self._groups = count
        last = count <= _COARSEST or count > size / 2
        self._solve_coarse = (
            factorize(coarse, progress) if last else _Level(coarse, progress).improve
        )

    def _balance(self) -> None:
        """Weight the equations so that about as much flows out of each state as into it.

        Otherwise a group's equation misleads wherever the chain drifts.
        """
        matrix = self._matrix
        transposed, sources = matrix.T.tocsr(), 1e-3 * matrix.diagonal()
        for order in (self._forward, self._backward) * 8:
            self._progress(None)
            relax(transposed, order, sources, self._weights)
        entries = transposed.data  # its memory is free for reuse
        np.multiply(matrix.data, np.repeat(self._weights, np.diff(matrix.indptr)), out=entries)
        self._matrix = csr_array((entries, matrix.indices, matrix.indptr), matrix.shape)
        self._remembered = 5

    def improve(self, target: Floats, reduction: float) -> Floats:
        return self.iterate(target, reduction, 2)[0]

    def iterate(self, target: Floats, reduction: float, cycles: int) -> tuple[Floats, bool]:
        """Improve a solution by flexible conjugate directions, and say if that was enough."""
        answer, excess = np.zeros_like(target), -self._weights * target
        enough = reduction**2 * _dot(excess, excess)
        past: list[tuple[Floats, Floats, float]] = []
        for _ in range(cycles):
            if _dot(excess, excess) <= enough:
                return answer, True
            direction = self._cycle(excess)
            effect = self._matrix @ direction
            for old_direction, old_effect, old_square in past:
                overlap = _dot(effect, old_direction) / old_square
                _add(-overlap, old_direction, direction, old_effect, effect)
            square = _dot(effect, direction)
            if not abs(square) > 0:
                break
            _add(-_dot(direction, excess) / square, direction, answer, effect, excess)
            past = [*past[1 - self._remembered :], (direction, effect, square)]
        return answer, False

    def _cycle(self, target: Floats) -> Floats:
        self._progress(None)
        answer = np.zeros_like(target)
        relax(self._matrix, self._forward, target, answer)
        left: Array = np.bincount(self._group, target - self._matrix @ answer, self._groups)
        answer += self._solve_coarse(left, 0.2).take(self._group)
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
    merged: csr_array = members.T.tocsr() @ csr_array(
        (matrix.data, group[matrix.indices], matrix.indptr), (size, count)
    )
    return merged


@kernel
def _add(scale: float, one: Array, to_one: Array, other: Array, to_other: Array) -> None:
    for index in range(len(one)):
        to_one[index] += scale * one[index]
        to_other[index] += scale * other[index]


@kernel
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


@kernel
def _pair_up(first: Array, columns: Array, entries: Array, group: Array, members: Array) -> int:
    """Join each state to the free one that it most depends on, or else to a small group."""
    count = 0
    for row in range(len(group) - 1, -1, -1):
        if group[row] >= 0:
            continue
        free, free_pull, taken, taken_pull, most = row, 0.0, row, 0.0, 0.0
        for entry in range(first[row], first[row + 1]):
            other, pull = columns[entry], -entries[entry]
            most = pull if pull > most else most
            if group[other] < 0:
                if pull > free_pull * 1.1 and other != row:
                    free, free_pull = other, pull
            elif pull > taken_pull and members[group[other]] < 3:
                taken, taken_pull = other, pull
        if free_pull > 0.25 * most:
            group[row] = group[free] = count
            members[count] = 2
            count += 1
        elif taken_pull > 0.25 * most:
            group[row] = group[taken]
            members[group[row]] += 1
        else:
            group[row], members[count] = count, 1
            count += 1
    return count
