"""Solving (I - gamma P) x = b, where P holds the chances of moving between states."""

import numpy as np
from scipy.sparse import csr_array

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.progress import Progress
from gridstudio.mdp.solver.bounds import SMALL_CHAIN
from gridstudio.mdp.solver.elimination import Attempt, Solver, factorize, falling_back, is_banded
from gridstudio.mdp.solver.extrapolation import Extrapolation
from gridstudio.mdp.solver.graph import is_well_mixed, strong_components
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.multigrid import multigrid, relax

# About as much elimination as is quicker than multigrid.
DIRECT_WORK = 80_000
# So many states are eliminated in a moment, however much fills in.
_ALWAYS_QUICK = 400
_MOST_SWEEPS = 300
# Entries to a row, one way and both ways, in a map so full of holes that little fills in.
_HOLEY = (3.92, 4.7)
# SuperLU holds the interpreter's lock while it orders the states: for so many, under a second.
_LARGEST_HOLEY = 900_000


def solver_for(matrix: csr_array, progress: Progress) -> Solver:
    """A solver for this matrix. States that no cycle leads to are just filled in, last."""
    size = matrix.shape[0]
    if size <= _ALWAYS_QUICK or is_banded(matrix):
        return factorize(matrix, progress)
    rows = (matrix.indptr.view(np.uint32), matrix.indices.view(np.uint32))
    steps, everywhere = (*rows, np.zeros(matrix.nnz, bool), 1), np.ones(size, bool)
    label = strong_components(steps, everywhere, everywhere, progress)[0]
    sizes = np.bincount(label)
    if is_well_mixed(steps, int((label == sizes.argmax()).argmax()), size):
        sweeps = _by_sweeps(matrix, progress)
        # An answer that fits is only near the true one if episodes end in a tolerable time.
        if (length := sweeps(np.ones(size), 0.1)) is not None and length.max() < 1e10:
            return falling_back(sweeps, lambda: multigrid(matrix, progress))
    if size <= SMALL_CHAIN:
        return factorize(matrix, progress)
    tangled = sizes[label] > 1
    order = np.argsort(label, kind="stable").astype(np.uint32)
    _mark_downstream(*rows, order, tangled)
    core, rest = np.flatnonzero(tangled), order[~tangled[order]]
    progress(None)
    inner = matrix[core][:, core] if len(rest) else matrix
    progress(None)
    solve_core = (factorize if _quick_to_eliminate(inner) else multigrid)(inner, progress)
    if not len(rest):
        return solve_core

    def solve(target: Floats, reduction: float) -> Floats:
        answer = np.zeros(size)
        answer[core] = solve_core(target[core], reduction)
        relax(matrix, rest, target, answer)
        return answer

    return solve


def _by_sweeps(matrix: csr_array, progress: Progress) -> Attempt:
    """Extrapolated sweeps, which suit a well-mixed chain: there elimination fills in everything."""
    size = matrix.shape[0]
    order = np.arange(size, dtype=np.uint32)

    def attempt(target: Floats, reduction: float) -> Floats | None:
        answer, enough = np.zeros(size), reduction * np.abs(target).max()
        extrapolation = Extrapolation(answer)
        for _ in range(_MOST_SWEEPS // 3):
            for _ in range(3):
                progress(None)
                relax(matrix, order, target, answer)
            rounding = 1e-15 * np.abs(answer).max()
            if np.abs(target - matrix @ answer).max() <= max(enough, rounding):
                return answer
            extrapolation.leap()
        return None

    return attempt


def _quick_to_eliminate(matrix: csr_array) -> bool:
    """Whether elimination fills little in, as with corridors, plain cycles and lakes."""
    size = matrix.shape[0]

    def fits(entries: int) -> bool:
        return size * min(max(entries / max(size, 1) - 3, 0) ** 2, 8) <= DIRECT_WORK

    is_sparse = size <= _LARGEST_HOLEY and matrix.nnz <= _HOLEY[0] * size
    if is_sparse and (matrix + matrix.T).nnz <= _HOLEY[1] * size:
        return True
    # One-way steps fill in as much as two-way ones, which matters once the chain is large.
    return fits(matrix.nnz) and (size <= 2 * DIRECT_WORK or fits((matrix + matrix.T).nnz))


@kernel
def _mark_downstream(first: Array, columns: Array, order: Array, marked: Array) -> None:
    for at in range(len(order) - 1, -1, -1):
        if marked[order[at]]:
            for entry in range(first[order[at]], first[order[at] + 1]):
                marked[columns[entry]] = True
