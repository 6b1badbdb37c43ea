"""Solving (I - gamma P) x = b, where P holds the chances of moving between states."""

import numpy as np
from scipy.sparse import csr_array

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.progress import Progress
from gridstudio.mdp.solver.graph import strong_components
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.multigrid import Solver, factorize, multigrid, relax

# About as much elimination as can pass without a chance to cancel.
DIRECT_WORK = 80_000


def solver_for(matrix: csr_array, progress: Progress) -> Solver:
    """A solver for this matrix. States that no cycle leads to are just filled in, last."""
    size = matrix.shape[0]
    if size <= 2000:
        return factorize(matrix)
    rows = (matrix.indptr.view(np.uint32), matrix.indices.view(np.uint32))
    label = strong_components(*rows, 1, np.ones(size, bool), progress)
    tangled = np.bincount(label)[label] > 1
    order = np.argsort(label, kind="stable").astype(np.uint32)
    _mark_downstream(*rows, order, tangled)
    core, rest = np.flatnonzero(tangled), order[~tangled[order]]
    progress(None)
    inner = matrix[core][:, core] if len(rest) else matrix
    progress(None)
    solve_core = factorize(inner) if _quick_to_eliminate(inner) else multigrid(inner, progress)
    if not len(rest):
        return solve_core

    def solve(target: Floats, reduction: float) -> Floats:
        answer = np.zeros(size)
        answer[core] = solve_core(target[core], reduction)
        relax(matrix, rest, target, answer)
        return answer

    return solve


def _quick_to_eliminate(matrix: csr_array) -> bool:
    """Whether elimination fills nothing in, as with corridors and plain cycles."""
    size = matrix.shape[0]

    def fits(entries: int) -> bool:
        return size * min(max(entries / max(size, 1) - 3, 0) ** 2, 8) <= DIRECT_WORK

    # One-way steps fill in as much as two-way ones, which matters once the chain is large.
    return fits(matrix.nnz) and (size <= 2 * DIRECT_WORK or fits((matrix + matrix.T).nnz))


@kernel
def _mark_downstream(first: Array, columns: Array, order: Array, marked: Array) -> None:
    for at in range(len(order) - 1, -1, -1):
        if marked[order[at]]:
            for entry in range(first[order[at]], first[order[at] + 1]):
                marked[columns[entry]] = True
