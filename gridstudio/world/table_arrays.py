"""The table MDP of arrays of probabilities and rewards, as the MDP toolbox takes them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD, check_outcomes, check_states
from gridstudio.core.text import tr
from gridstudio.world.table import ROUNDING
from gridstudio.world.table_goals import resting_states
from gridstudio.world.table_rows import make_rows

# A dense array, or a sparse one of scipy's.
Matrix = Any


def rows_from_arrays(probabilities: Any, rewards: Any) -> tuple[Array, int, int]:
    """The rows, and the numbers of states and of actions.

    A row of zeros, or a reward of -inf, is an action that the state lacks. A state that only
    stays and pays 0 gets no row, and so is terminal.
    """
    matrices = _matrices("P", probabilities)
    shape = _shape(matrices)
    if len(shape) != 3 or shape[1] != shape[2] or 0 in shape:
        raise _misshapen(shape)
    actions, states, _ = shape
    check_states(states)
    check_outcomes(max(states * actions, sum(map(_count, matrices))))
    entries = [_entries(matrix) for matrix in matrices]
    paid = _rewards(rewards, entries, states)
    rows = np.concatenate(
        [
            make_rows(state, action, after, chance, reward)
            for action, ((state, after, chance), reward) in enumerate(
                zip(entries, paid, strict=True)
            )
        ]
    )
    pairs = rows["state"].astype(np.int64) * actions + rows["action"]
    possible = ~np.isin(pairs, pairs[rows["reward"] == -np.inf])
    rows = rows[possible][np.argsort(pairs[possible], kind="stable")]
    _check_probabilities(rows, states, actions)
    if not (np.abs(rows["reward"]) <= MAX_REWARD).all():
        raise InputError(tr("Rewards must be numbers no larger than {most:g}.", most=MAX_REWARD))
    np.minimum(rows["probability"], 1, out=rows["probability"])
    resting = resting_states(rows, states)
    return rows if resting.all() else rows[~resting[rows["state"]]], states, actions


def _is_sparse(value: Any) -> bool:
    return hasattr(value, "tocoo")


def numbers_in(name: str, value: Any) -> Floats:
    """An array, a list, a tensor or a sparse matrix as a dense array."""
    try:
        array = np.asarray(value.toarray() if _is_sparse(value) else value)
        if array.dtype.kind in "biufO" and value is not None:
            return array.astype(float, copy=False)
    except (TypeError, ValueError, RuntimeError):
        pass
    raise InputError(
        tr("{name} must be an array of numbers, with rows of equal length.", name=name)
    )


def _matrices(name: str, value: Any) -> Sequence[Matrix]:
    """One matrix for each action, if `value` lists such; or else all of it as one array."""
    listed = isinstance(value, list | tuple) or getattr(value, "dtype", None) == np.dtype(object)
    items = list(value) if listed and np.iterable(value) else []
    if items and all(hasattr(each, "shape") for each in items):
        matrices = [each if _is_sparse(each) else numbers_in(name, each) for each in items]
        if len({each.shape for each in matrices}) > 1:
            raise InputError(tr("The matrices of {name} differ in shape.", name=name))
        return matrices
    if name == "P" and _is_sparse(value):
        raise _misshapen(value.shape)
    return numbers_in(name, value)  # type: ignore[return-value]


def _shape(matrices: Sequence[Matrix]) -> tuple[int, ...]:
    if isinstance(matrices, np.ndarray):
        return matrices.shape
    return (len(matrices), *matrices[0].shape)


def _count(matrix: Matrix) -> int:
    return int(matrix.nnz if _is_sparse(matrix) else np.count_nonzero(matrix))


def _entries(matrix: Matrix) -> tuple[Ints, Ints, Floats]:
    """The state, the next state and the probability of each entry that is not 0."""
    if not _is_sparse(matrix):
        state, after = np.nonzero(matrix)
        return state, after, matrix[state, after]
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    return entries.row, entries.col, entries.data


def _rewards(value: Any, entries: Sequence[tuple[Ints, Ints, Floats]], states: int) -> list[Floats]:
    """For each action, the reward of each of its entries."""
    given, actions = _matrices("R", value), len(entries)
    shape = _shape(given)
    if shape == (actions, states, states):
        return [_at(matrix, *each[:2]) for matrix, each in zip(given, entries, strict=True)]
    if shape in ((states,), (states, actions)):
        table = np.broadcast_to(numbers_in("R", given).reshape(states, -1), (states, actions))
        return [table[each[0], action] for action, each in enumerate(entries)]
    problem = tr(
        "R is {shape}. It must be (states, actions), which is {pairs}; or (states,); or shaped "
        "like P, {whole}.",
        shape=shape,
        pairs=(states, actions),
        whole=(actions, states, states),
    )
    turned = {(actions, states): "R.T", (states, actions, states): "R.transpose(1, 0, 2)"}
    advice = tr("Give {expression}.", expression=turned[shape]) if shape in turned else ""
    raise InputError(f"{problem} {advice}".strip())


def _at(matrix: Matrix, state: Ints, after: Ints) -> Floats:
    if not len(state):
        return np.zeros(0)
    found = (matrix.tocsr() if _is_sparse(matrix) else matrix)[state, after]
    return numbers_in("R", found).ravel()


def _misshapen(shape: tuple[int, ...]) -> InputError:
    problem = tr("P is {shape}. It must be (actions, states, states).", shape=shape)
    remedy = ""
    if len(shape) == 2 and shape[0] == shape[1]:
        remedy = "[P]"
    elif len(shape) == 3 and 0 not in shape and shape[0] in shape[1:]:
        remedy = "P.transpose(1, 0, 2)" if shape[0] == shape[2] else "P.transpose(2, 0, 1)"
    return InputError(
        f"{problem} {tr('Give {expression}.', expression=remedy)}" if remedy else problem
    )


def _check_probabilities(rows: Array, states: int, actions: int) -> None:
    chance = rows["probability"]
    if not len(rows) or not (np.isfinite(chance) & (chance > 0)).all():
        raise InputError(tr("P must hold probabilities, from 0 to 1."))

    def sums_by(column: str) -> Floats:
        pairs = rows[column].astype(np.int64) * actions + rows["action"]
        return np.bincount(pairs, chance, states * actions).astype(float)

    sums = sums_by("state")
    wrong = (sums > 0) & (np.abs(sums - 1) > ROUNDING)
    if wrong.any():
        state, action = divmod(int(wrong.argmax()), actions)
        problem = tr(
            "P[{action}][{state}] sums to {total:.6g}, and must sum to 1.",
            action=action,
            state=state,
            total=sums[wrong.argmax()],
        )
        if (np.abs(sums_by("next_state") - 1) <= ROUNDING).all():
            problem += " " + tr("Its columns do: transpose each action's matrix.")
        raise InputError(problem)
