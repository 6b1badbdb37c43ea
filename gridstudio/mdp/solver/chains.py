"""The linear equations of a policy that takes one action in each state."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import advantages
from gridstudio.mdp.solver.blocks import blocks
from gridstudio.mdp.solver.elimination import factorize
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.linear import solver_for

_MOST_REFINEMENTS = 8
# By how much an iterative solver is asked to shrink a residual.
_ROUGH, _FINE, _FINEST = 1e-4, 1e-7, 1e-13


def settle(
    mdp: Mdp,
    policy: Ints,
    states: Ints,
    values: Floats,
    enough: float,
    progress: Progress,
    longest: float = np.inf,
) -> float:
    """Give `states` the policy's values, holding the others', and return the error left.

    Each round solves for the error itself from residuals that keep their digits, so the last
    correction measures how far off the values were. The error is infinite if an episode may last
    more than `longest` steps on average.
    """
    pairs = states.astype(np.int64) * mdp.actions + policy[states]
    residual = advantages(mdp, values, states, policy, progress)
    if not len(states) or (longest == np.inf and not residual.any()):
        return 0.0
    solve = solver_for(_equations(mdp, pairs, states, mdp.gamma, progress), progress)
    if longest < np.inf:
        steps = solve(np.ones(len(states)), _ROUGH)
        if not (steps.min() > 0 and steps.max() <= longest):
            return np.inf
    error, reduction = np.inf, _FINE if enough < np.inf else _ROUGH
    for _ in range(_MOST_REFINEMENTS):
        correction = solve(residual, reduction)
        size = float(np.abs(correction).max())
        if not size < error / 2:
            return size if np.isfinite(size) else np.inf
        values[states] += correction
        error = size
        if error <= max(enough, 4 * np.spacing(np.abs(values[states]).max())):
            break
        reduction = float(np.clip(enough / (error * reduction) / 20, _FINE, 0.02))
        residual = advantages(mdp, values, states, policy, progress)
    return error


def settle_by_round_trips(mdp: Mdp, states: Ints, values: Floats, progress: Progress) -> float:
    """As `settle`, for a chain whose episodes are so long that its equations are singular.

    The busiest state is worth what a round trip from it collects, over the tiny chance that the
    trip ends the episode. Elimination finds that chance by adding, so it keeps its digits.
    """
    policy, nothing = np.zeros(mdp.states, np.int32), np.zeros(mdp.states)
    hub = int(_visits(mdp, states, states, progress).argmax())
    solve = factorize(_equations(mdp, states, states, mdp.gamma, progress, states[[hub]]), progress)

    def total(model: Mdp, given: Floats) -> Floats:
        return solve(advantages(model, given, states, policy, progress), 0)

    def probability_of(outcomes: Mask) -> Floats:
        return total(replace(mdp, reward=outcomes.astype(float)), nothing)

    values[states] = 0
    steps, collected = solve(np.ones(len(states)), 0), total(mdp, values)
    ending = probability_of(mdp.ends | ~np.isin(mdp.next_state, states))[hub]
    returning = mdp.gamma * probability_of(~mdp.ends & (mdp.next_state == states[hub]))
    with np.errstate(all="ignore"):
        leaving = mdp.gamma * ending + (1 - mdp.gamma) * steps[hub]
        values[states] = collected + returning * (collected[hub] / leaving)
        error = np.finfo(float).eps * np.abs(steps).max() * np.abs(values[states]).max()
    return float(error) if np.isfinite(error) else np.inf


def loop_means(
    mdp: Mdp, policy: Ints, label: Ints, amounts: list[Floats], progress: Progress
) -> list[Floats]:
    """For each state in a closed loop of the policy, the loop's long-run mean of each amount.

    A mean is what a round trip from the loop's busiest state collects, over the trip's length.
    """
    states = np.flatnonzero(label >= 0)
    pairs = states * mdp.actions + policy[states]
    loop = np.unique(label[states], return_inverse=True)[1]
    busiest = top_of_each(loop, _visits(mdp, pairs, states, progress))
    solve = solver_for(_equations(mdp, pairs, states, 1.0, progress, states[busiest]), progress)
    length = solve(np.ones(len(states)), _FINEST)[busiest]
    means = [np.full(mdp.states, np.nan) for _ in amounts]
    for mean, amount in zip(means, amounts, strict=True):
        mean[states] = (solve(amount[states], _FINEST)[busiest] / length)[loop]
    return means


def _visits(mdp: Mdp, pairs: Ints, states: Ints, progress: Progress) -> Floats:
    """Roughly how often each state is visited in a million steps, summed over all origins."""
    visiting = _equations(mdp, pairs, states, 1 - 1e-6, progress).T.tocsr()
    return solver_for(visiting, progress)(np.ones(len(states)), _ROUGH)


def top_of_each(group: Ints, score: Floats) -> Ints:
    """The index of the highest score in each group, by ascending group."""
    order = np.lexsort((-score, group))
    return order[np.unique(group[order], return_index=True)[1]]


def _equations(
    mdp: Mdp, pairs: Ints, states: Ints, gamma: float, progress: Progress, stops: Ints | None = None
) -> csr_array:
    """I - gamma P among `states`, where a step into one of `stops` leads nowhere."""
    size = len(states)
    index = np.full(mdp.states, -1, np.int32)
    index[states] = np.arange(size)
    if stops is not None:
        index[stops] = -1
    room = size + int((mdp.first[pairs + 1] - mdp.first[pairs]).sum())
    rows, columns, entries = np.zeros(size + 1, np.int32), np.empty(room, np.int32), np.empty(room)
    model = (mdp.first, mdp.next_state, mdp.probability, mdp.ends, float(gamma))
    for block in blocks(size, progress):
        _fill_rows(*model, pairs, index, rows, columns, entries, *block)
    matrix = csr_array((entries[: rows[-1]], columns[: rows[-1]], rows), (size, size))
    matrix.sum_duplicates()
    return matrix


@kernel
def _fill_rows(
    first: Array,
    next_state: Array,
    probability: Array,
    ends: Array,
    gamma: float,
    pairs: Array,
    index: Array,
    rows: Array,
    columns: Array,
    entries: Array,
    begin: int,
    end: int,
) -> None:
    for row in range(begin, end):
        at, leaves, diagonal = rows[row], 0.0, -1
        for outcome in range(first[pairs[row]], first[pairs[row] + 1]):
            column = -1 if ends[outcome] else index[next_state[outcome]]
            if column != row:
                leaves += probability[outcome]
                # A row that is in order stays so, which saves sorting it.
                if column > row and diagonal < 0:
                    diagonal, at = at, at + 1
                if column >= 0:
                    columns[at], entries[at] = column, -gamma * probability[outcome]
                    at += 1
        if diagonal < 0:
            diagonal, at = at, at + 1
        columns[diagonal], entries[diagonal] = row, (1 - gamma) + gamma * leaves
        rows[row + 1] = at
