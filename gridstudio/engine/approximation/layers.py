"""A fully connected ReLU network, on plain arrays: its outputs and their gradient.

The weights are one flat array. Each layer has a matrix of inputs by outputs, and then a row of
biases. Widths are padded to whole LANES with units whose weights are 0, and so stay 0.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.kernel import kernel
from gridstudio.engine.approximation.matrices import (
    LANES,
    Singles,
    each,
    kept_if,
    matrix,
    multiply,
    padded,
    transpose,
)

# The columns of a plan, which has a row for each layer. The last two count all layers before it.
FAN_IN, WIDTH, WEIGHTS_BEFORE, UNITS_BEFORE = range(4)
_ONE_HOT_SPREAD = 0.15
_STATES_AT_ONCE, _ROUGHLY_AT_ONCE = 64, 4096
# Counted so that numpy does about a second of work before a call would rather wait to be compiled.
_PRODUCTS_A_ROUND = 25_000


def plan_of(sizes: Sequence[int]) -> Ints:
    """Return where things lie, given the number of inputs and then of each layer's units."""
    widths = np.array([padded(size) for size in sizes[1:]])
    fan_ins = np.append(sizes[0], widths[:-1])
    weights = (fan_ins + 1) * widths
    return np.column_stack([fan_ins, widths, weights.cumsum() - weights, widths.cumsum() - widths])


def weight_count(plan: Ints) -> int:
    return int(((plan[:, FAN_IN] + 1) * plan[:, WIDTH]).sum())


def unpadded(sizes: Sequence[int], weights: Singles) -> Iterator[tuple[Singles, Singles]]:
    """Yield views of each layer's matrix and biases."""
    plan = plan_of(sizes)
    for layer in range(len(plan)):
        rows, columns = sizes[layer : layer + 2]
        yield (
            matrix_of(plan, layer, weights)[:rows, :columns],
            biases_of(plan, layer, weights)[0, :columns],
        )


def draw_weights(
    sizes: Sequence[int], is_one_hot: bool, weights: Singles, rng: "np.random.Generator"
) -> None:
    """Give the hidden layers random weights, as He et al. (2015) scale them. Outputs begin at 0."""
    weights[:] = 0
    (first, biases), *others, _ = unpadded(sizes, weights)
    if is_one_hot:
        # Small, so that what is learned of a state soon outweighs what was drawn for it.
        first[:] = rng.uniform(-_ONE_HOT_SPREAD, _ONE_HOT_SPREAD, first.shape)
    else:
        first[:] = rng.uniform(-1, 1, first.shape) * np.sqrt(6 / len(first))
        # Each unit bends at a point of its own within the world, not all at its middle.
        biases -= (first * rng.uniform(-1, 1, first.shape)).sum(axis=0)
    for later, _ in others:
        later[:] = rng.uniform(-1, 1, later.shape) * np.sqrt(6 / len(later))


def matrix_of(plan: Ints, layer: int, weights: Singles) -> Singles:
    return matrix(weights, plan[layer, WEIGHTS_BEFORE], plan[layer, FAN_IN], plan[layer, WIDTH])


def biases_of(plan: Ints, layer: int, weights: Singles) -> Singles:
    """Return a layer's biases, as a matrix of one row."""
    start = plan[layer, WEIGHTS_BEFORE] + plan[layer, FAN_IN] * plan[layer, WIDTH]
    return matrix(weights, start, 1, plan[layer, WIDTH])


def units_of(plan: Ints, layer: int, units: Singles, rows: int) -> Singles:
    """Return a layer's part of `units`, which holds each layer's for so many states in turn."""
    return matrix(units, rows * plan[layer, UNITS_BEFORE], rows, plan[layer, WIDTH])


def flat_units_of(plan: Ints, layer: int, units: Singles, rows: int) -> Singles:
    start = rows * plan[layer, UNITS_BEFORE]
    return units[start : start + rows * plan[layer, WIDTH]]


def forward(
    plan: Ints, weights: Singles, inputs: Singles, states: Ints, fed: Singles, units: Singles
) -> None:
    """Fill `units` for these states. Their rows of `inputs` are copied to `fed` on the way.

    If `inputs` has no columns, a state's input is one-hot.
    """
    rows = len(states)
    first, biases = matrix_of(plan, 0, weights), biases_of(plan, 0, weights)[0]
    below = units_of(plan, 0, units, rows)
    if inputs.shape[1]:
        for column in range(inputs.shape[1]):
            for row in each(states):
                fed[row, column] = inputs[states[row], column]
        multiply(below, fed[:rows], first, biases)
    else:
        for row in range(rows):
            sums, own = below[row], first[states[row]]
            for at in each(sums):
                sums[at] = biases[at] + own[at]
    for layer in range(1, len(plan)):
        sums = flat_units_of(plan, layer - 1, units, rows)
        for at in each(sums):
            sums[at] = kept_if(sums[at] > 0, sums[at])
        above = units_of(plan, layer, units, rows)
        multiply(above, below, matrix_of(plan, layer, weights), biases_of(plan, layer, weights)[0])
        below = above


def backward(
    plan: Ints,
    weights: Singles,
    states: Ints,
    fed: Singles,
    units: Singles,
    slopes: Singles,
    outputs: int,
    gradient: Singles,
    spare: Singles,
    constants: Singles,
) -> None:
    """Fill in the gradient of a loss, after `forward` for the same states, which are distinct.

    `slopes` is laid out as `units` is. Its last layer holds the loss's slope by each output, of
    which the first `outputs` count. `spare` has room for any layer's matrix but the first, and
    `constants` is a row of zeros above a row of ones.
    """
    rows, zeros = len(states), constants[0]
    ones = constants[1:, :rows]
    for layer in range(len(plan) - 1, 0, -1):
        above, below = units_of(plan, layer, slopes, rows), units_of(plan, layer - 1, units, rows)
        multiply(matrix_of(plan, layer, gradient), below.T, above, zeros)
        multiply(biases_of(plan, layer, gradient), ones, above, zeros)

        transposed = matrix(spare, 0, plan[layer, WIDTH], plan[layer, FAN_IN])
        transpose(transposed, matrix_of(plan, layer, weights))
        live = outputs if layer == len(plan) - 1 else len(transposed)
        multiply(units_of(plan, layer - 1, slopes, rows), above[:, :live], transposed[:live], zeros)
        passed = flat_units_of(plan, layer - 1, slopes, rows)
        active = flat_units_of(plan, layer - 1, units, rows)
        for at in each(passed):
            passed[at] = kept_if(active[at] > 0, passed[at])

    above, first = units_of(plan, 0, slopes, rows), matrix_of(plan, 0, gradient)
    if fed.shape[1]:
        multiply(first, fed[:rows].T, above, zeros)
    else:
        whole = gradient[: first.size]
        for at in each(whole):
            whole[at] = 0
        for row in range(rows):
            own, slope = first[states[row]], above[row]
            for at in each(own):
                own[at] = slope[at]
    multiply(biases_of(plan, 0, gradient), ones, above, zeros)


def outputs_of(plan: Ints, weights: Singles, inputs: Singles, states: Ints, layer: int) -> Singles:
    """Return one layer's outputs, padded, for any number of states. A tick gets the same bits."""
    found = np.empty((len(states), plan[layer, WIDTH]), np.float32)
    fed = np.empty((_STATES_AT_ONCE, inputs.shape[1]), np.float32)
    units = np.empty(_STATES_AT_ONCE * plan[:, WIDTH].sum(), np.float32)
    _fill_outputs(plan, weights, inputs, states.astype(np.int64), layer, fed, units, found.ravel())
    return found


def _teach_numba() -> None:
    from gridstudio.engine.compiling.matrix_code import offer_to_kernels

    offer_to_kernels(forward, matrix_of, biases_of, units_of, flat_units_of, copy)


def _rounds(plan: Ints, weights: Singles, inputs: Singles, states: Ints, *others: Any) -> int:
    first = 0 if inputs.shape[1] else int(plan[1, WEIGHTS_BEFORE])
    return len(states) * (len(weights) - first) // _PRODUCTS_A_ROUND


def _fill_roughly(
    plan: Ints, weights: Singles, inputs: Singles, states: Ints, layer: int, *rooms: Singles
) -> None:
    """As `_fill_outputs`, by numpy's own products, whose sums are in no fixed order."""
    found = rooms[-1].reshape(len(states), -1)
    for begin in range(0, len(states), _ROUGHLY_AT_ONCE):
        some = states[begin : begin + _ROUGHLY_AT_ONCE]
        # As a stack of small products, for which BLAS wakes no threads.
        stack = np.resize(some, (-(-len(some) // LANES), LANES))
        first = matrix_of(plan, 0, weights)
        sums = inputs.take(stack, axis=0) @ first if inputs.shape[1] else first[stack]
        sums += biases_of(plan, 0, weights)
        for above in range(1, layer + 1):
            sums = np.maximum(sums, 0, out=sums) @ matrix_of(plan, above, weights)
            sums += biases_of(plan, above, weights)
        sums = sums if layer == len(plan) - 1 else np.maximum(sums, 0)
        found[begin : begin + len(some)] = sums.reshape(stack.size, -1)[: len(some)]


@kernel(rounds=_rounds, before_compiling=_teach_numba, roughly=_fill_roughly)
def _fill_outputs(
    plan: Ints,
    weights: Singles,
    inputs: Singles,
    states: Ints,
    layer: int,
    fed: Singles,
    units: Singles,
    found: Singles,
) -> None:
    for begin in range(0, len(states), _STATES_AT_ONCE):
        some = states[begin : begin + _STATES_AT_ONCE]
        forward(plan, weights, inputs, some, fed, units)
        copy(flat_units_of(plan, layer, units, len(some)), found[begin * plan[layer, WIDTH] :])


def copy(source: Singles, target: Singles) -> None:
    for at in each(source):
        target[at] = source[at]
