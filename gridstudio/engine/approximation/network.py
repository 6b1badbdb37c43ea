"""Estimates that are the outputs of a network, whose input is where a state lies."""

import math
import zlib
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.kernel import is_glancing
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.approximation.approximating import Approximating, Kernels
from gridstudio.engine.approximation.layers import (
    WEIGHTS_BEFORE,
    WIDTH,
    backward,
    copy,
    draw_weights,
    flat_units_of,
    forward,
    outputs_of,
    plan_of,
    units_of,
    unpadded,
    weight_count,
)
from gridstudio.engine.approximation.matrices import LANES, Singles, each, matrix, multiply
from gridstudio.engine.parts.core import Checks, Stop
from gridstudio.engine.state import length, number, rarely, table
from gridstudio.mdp.features import layout_of
from gridstudio.mdp.model import Mdp

MOST_WEIGHTS = 2**22
# An output past this has diverged. True ones are near 1, and float32 can still square it.
LARGEST_OUTPUT = 1e12
# A network begins with no output past this: estimates that large raise its scale.
_LARGEST_FIRST_OUTPUT = 100
_SMALLEST_SCALE = 1e-30
# One step moves the weights no further than this, since the gradient holds only nearby.
_LONGEST_STEP = 1.0
_FADING = 0.999  # of the largest |∇|², at each step
_MOST_STATES_FITTED = 4096
_RIDGE = 1e-4


class Shape(NamedTuple):
    sizes: tuple[int, ...]  # of the input, and of each layer
    is_one_hot: bool


def _seconds_for(shape: Shape, batch: int) -> float:
    """Return roughly what a kernel takes to learn from so many states."""
    plan = plan_of(shape.sizes)
    weights = weight_count(plan)
    multiplied = weights - int(plan[1, WEIGHTS_BEFORE]) if shape.is_one_hot else weights
    return 3e-7 + 4e-10 * weights + 3e-11 * batch * multiplied


def evaluate(learner: "Network", weights: Singles, states: Ints) -> Singles:
    """Return the outputs for these states. `learner.units` then holds every layer's."""
    plan = learner.layer_plan
    forward(plan, weights, learner.state_inputs, states, learner.fed, learner.units)
    return units_of(plan, len(plan) - 1, learner.units, len(states))


def evaluate_one(learner: "Network", weights: Singles, state: int) -> Singles:
    learner.fed_states[0] = state
    outputs: Singles = evaluate(learner, weights, learner.fed_states[:1])[0]
    return outputs


def fill_row(learner: "Network", head: int, outputs: Singles, row: Floats) -> None:
    """Set a state's estimates from its outputs, but for the actions that it lacks."""
    for column in range(len(row)):
        if row[column] > -np.inf:
            output = np.float64(outputs[column])
            if rarely(not abs(output) < LARGEST_OUTPUT):
                learner.stop |= Stop.OVERFLOW.value
                output = np.float64(LARGEST_OUTPUT if output > 0 else -LARGEST_OUTPUT)
            row[column] = output * learner.output_scales[head]


def cleared_slopes(learner: "Network", rows: int) -> Singles:
    """Return zeros, in which to put the slope of a loss by each output that `evaluate` gave."""
    plan = learner.layer_plan
    flat = flat_units_of(plan, len(plan) - 1, learner.slopes, rows)
    for at in each(flat):
        flat[at] = 0
    return units_of(plan, len(plan) - 1, learner.slopes, rows)


def find_gradient(learner: "Network", weights: Singles, states: Ints) -> None:
    """Fill `learner.gradient`, after `evaluate` and `cleared_slopes` for these distinct states."""
    backward(
        learner.layer_plan,
        weights,
        states,
        learner.fed,
        learner.units,
        learner.slopes,
        learner.outputs,
        learner.gradient,
        learner.spare,
        learner.constants,
    )


def _read(learner: "Network", head: int, state: int, row: Floats) -> None:
    fill_row(learner, head, evaluate_one(learner, learner.weights[head], state), row)


def _begin(learner: "Network") -> None:
    for head in range(learner.head_count):
        copy(learner.weights[head], learner.weights_before[head])


def _move(learner: "Network", head: int, state: int, column: int, amount: float) -> None:
    """Step by amount ∇ / max |∇|², which moves the entry by up to that amount, as in a table."""
    before, weights = learner.weights_before[head], learner.weights[head]
    gradient = learner.gradient
    evaluate_one(learner, before, state)
    cleared_slopes(learner, 1)[0, column] = 1
    find_gradient(learner, before, learner.fed_states[:1])
    square = _sum_of_squares(learner, gradient)
    if rarely(not square < np.inf):
        learner.stop |= Stop.OVERFLOW.value
        return
    learner.largest_squares[head] = max(square, _FADING * learner.largest_squares[head])
    size = math.sqrt(learner.largest_squares[head])
    distance = amount / learner.output_scales[head] / size
    factor = np.float32(min(max(distance, -_LONGEST_STEP), _LONGEST_STEP) / size)
    for at in each(weights):
        weights[at] += factor * gradient[at]


def _sum_of_squares(learner: "Network", flat: Singles) -> float:
    squares, rows = learner.spare, len(flat) // LANES
    for at in each(flat):
        squares[at] = flat[at] * flat[at]
    sums, zeros = matrix(squares, len(flat), 1, LANES), learner.constants[0]
    multiply(sums, learner.constants[1:, :rows], matrix(squares, 0, rows, LANES), zeros)
    total = 0.0
    for lane in range(LANES):
        total += np.float64(sums[0, lane])
    return total


class Network(Approximating, form_position=99):
    """Each head has a network of its own, with an output for each column."""

    kernels = Kernels(_read, _move, _begin)
    starts_at_random = True

    # See `layers`. With one-hot inputs, `input_count` is 0.
    layer_count: int = length()
    layer_plan: Ints = table(np.int64, "layer_count", 4, given=True)
    input_count: int = length()
    state_inputs: Singles = table(np.float32, "states", "input_count", given=True)
    outputs: int = length()

    head_count: int = length()
    weight_count: int = length()
    weights: Singles = table(np.float32, "head_count", "weight_count", finite=True)
    weights_before: Singles = table(np.float32, "head_count", "weight_count", finite=True)
    # A checksum of the `Shape` that the weights have.
    weights_shape: int = number(0)
    # An estimate is an output times its head's scale, so rewards of any size are learned alike.
    output_scales: Floats = table(np.float64, "head_count", finite=True)
    scaled_for_reward: float = number(0.0)
    # The largest |∇|² of late. One for all states keeps TD's weighting of them, and so its limit.
    largest_squares: Floats = table(np.float64, "head_count", finite=True)

    # Room to work on `most_rows` states at once. Nothing here outlives a tick.
    most_rows: int = length()
    unit_room: int = length()
    spare_room: int = length()
    constant_room: int = length()
    fed_states: Ints = table(np.int64, "most_rows", given=True)
    fed: Singles = table(np.float32, "most_rows", "input_count", given=True)
    units: Singles = table(np.float32, "unit_room", given=True)
    slopes: Singles = table(np.float32, "unit_room", given=True)
    gradient: Singles = table(np.float32, "weight_count", given=True)
    spare: Singles = table(np.float32, "spare_room", given=True)
    constants: Singles = table(np.float32, 2, "constant_room", given=True)

    shape: Shape
    # Some weights that were read lately, each with its outputs for all states, and if at a glance.
    _latest_outputs: list[tuple[Singles, Singles, bool]]

    @classmethod
    def inputs_of(cls, mdp: Mdp, parameters: Mapping[str, Value]) -> Floats:
        """Return each state's inputs; or no columns, for one-hot, if it has no coordinates."""
        try:
            return layout_of(mdp).inputs(mdp.playing)
        except InputError:
            return np.zeros((mdp.states, 0))

    @classmethod
    def _shape_for(cls, mdp: Mdp, parameters: Mapping[str, Value], inputs: Floats) -> Shape:
        hidden, columns = cls.representation_of(parameters).layers, inputs.shape[1]
        by_action = any(len(cls.declared_tables[name].axes) == 2 for name in cls.heads())
        return Shape((columns or mdp.states, *hidden, mdp.actions if by_action else 1), not columns)

    @classmethod
    def check_parameters(cls, mdp: Mdp, parameters: Mapping[str, Value]) -> None:
        super().check_parameters(mdp, parameters)
        shape = cls._shape_for(mdp, parameters, cls.inputs_of(mdp, parameters))
        if (count := weight_count(plan_of(shape.sizes))) > MOST_WEIGHTS:
            raise LimitError(
                tr(
                    "This network needs {count:,} weights; the limit is {limit:,}. Use fewer "
                    "hidden units. With one-hot inputs, each state has weights of its own.",
                    count=count,
                    limit=MOST_WEIGHTS,
                )
            )

    def read_parameters(self, parameters: Mapping[str, Value]) -> None:
        super().read_parameters(parameters)
        self._parameters = parameters

    @classmethod
    def batch_size(cls, parameters: Mapping[str, Value]) -> int:
        """Return the most states that one update learns from."""
        return 1

    @classmethod
    def update_seconds(cls, mdp: Mdp, parameters: Mapping[str, Value]) -> float:
        """Return roughly what a kernel takes for an update."""
        shape = cls._shape_for(mdp, parameters, cls.inputs_of(mdp, parameters))
        return len(cls.heads()) * _seconds_for(shape, cls.batch_size(parameters))

    @property
    def tick_seconds(self) -> float:
        return self._tick_seconds

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        inputs = self.inputs_of(mdp, self._parameters)
        self.shape = self._shape_for(mdp, self._parameters, inputs)
        plan, self._latest_outputs = plan_of(self.shape.sizes), []
        self.layer_count, self.input_count = len(plan), inputs.shape[1]
        self.layer_plan, self.state_inputs = plan, inputs.astype(np.float32)
        self.outputs, self.head_count = self.shape.sizes[-1], len(self.heads())
        self.weight_count, self.most_rows = weight_count(plan), self.batch_size(self._parameters)
        self._tick_seconds = self.head_count * _seconds_for(self.shape, self.most_rows)
        self.unit_room = self.most_rows * int(plan[:, WIDTH].sum())
        self.spare_room = self.weight_count + LANES
        self.constant_room = max(self.most_rows, self.weight_count // LANES, *plan[:, WIDTH])
        self.constants = np.array([[0], [1]], np.float32).repeat(self.constant_room, axis=1)

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        if self.weights_shape != self._checksum:
            self.fit_weights(mdp)
        elif self.scaled_for_reward != _largest_reward(mdp):
            self.rescale(mdp)
        self.weights_before[:] = self.weights

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "weights_shape", self.weights_shape == self._checksum
        yield "output_scales", (np.abs(np.log10(self.output_scales.clip(1e-99))) < 99).all()

    @property
    def _checksum(self) -> int:
        return zlib.crc32(np.array([*self.shape.sizes, self.shape.is_one_hot], "<i8").tobytes())

    def fit_weights(self, mdp: Mdp) -> None:
        """Fit the last layers to the tables. The hidden ones are kept if they have the shape."""
        if self.weights_shape != self._checksum:
            self.weights_shape = self._checksum
            for head, weights in enumerate(self.weights):
                draw_weights(*self.shape, weights, np.random.default_rng([self.rng % 2**64, head]))
        states = _sample_of(mdp)
        self.scaled_for_reward = _largest_reward(mdp)
        for head, name in enumerate(self.heads()):
            wanted = getattr(self, name).reshape(self.states, -1)[states]
            self.output_scales[head] = self._scale_for(name, wanted)
            self._fit_last_layer(head, states, wanted / self.output_scales[head])

    def _scale_for(self, name: str, estimates: Floats) -> float:
        usual = 1.0 if name == "preferences" else self.scaled_for_reward
        largest = np.abs(estimates).max(where=np.isfinite(estimates), initial=0)
        return float(max(usual, largest / _LARGEST_FIRST_OUTPUT))

    def _fit_last_layer(self, head: int, states: Ints, wanted: Floats) -> None:
        *_, (last, biases) = unpadded(self.shape.sizes, self.weights[head])
        last[:], biases[:], hidden = 0, 0, None
        for column, targets in enumerate(wanted.T):
            known = np.isfinite(targets)
            if known.any() and not np.ptp(targets[known]):
                biases[column] += targets[known][0]
            elif known.any():
                if hidden is None:
                    hidden = self._layer_at(self.weights[head], -2, states).astype(float)
                means, mean = hidden[known].mean(axis=0), targets[known].mean()
                x = hidden[known] - means
                square = x.T @ x + _RIDGE * len(x) * np.eye(len(means))
                last[:, column] = np.linalg.solve(square, x.T @ (targets[known] - mean))
                biases[column] = mean - means @ last[:, column]

    def rescale(self, mdp: Mdp) -> None:
        """Suit the scales to rewards that were edited, and keep the estimates as they are."""
        self.scaled_for_reward = _largest_reward(mdp)
        for head, name in enumerate(self.heads()):
            scale = self._scale_for(name, self.predict(head, _sample_of(mdp)))
            *_, last_layer = unpadded(self.shape.sizes, self.weights[head])
            for part in last_layer:
                part[:] = part * (self.output_scales[head] / scale)
            self.output_scales[head] = scale

    # How the layers above read it.

    def _layer_at(self, weights: Singles, layer: int, states: Ints | None) -> Singles:
        """Return one layer's outputs along a last axis."""
        layer %= self.layer_count
        if states is None or states.size >= self.states:
            whole = self._whole_layer(weights, layer)
            return whole if states is None else whole.take(states, axis=0)
        found = outputs_of(self.layer_plan, weights, self.state_inputs, states.ravel(), layer)
        return found.reshape(*states.shape, found.shape[1])[..., : self.shape.sizes[layer + 1]]

    def _whole_layer(self, weights: Singles, layer: int) -> Singles:
        """Return a layer's outputs for all states. One frame asks for the last layer many times."""
        is_last, glances = layer == self.layer_count - 1, is_glancing()
        for known, outputs, glanced in self._latest_outputs if is_last else ():
            if (glances or not glanced) and np.array_equal(known, weights):
                return outputs
        states = np.arange(self.states)
        outputs = outputs_of(self.layer_plan, weights, self.state_inputs, states, layer)
        outputs = outputs[:, : self.shape.sizes[layer + 1]].copy()
        if is_last:
            self._latest_outputs = [(weights.copy(), outputs, glances), *self._latest_outputs[:2]]
        return outputs

    def _estimates_by(self, weights: Singles, head: int, states: Ints | None) -> Floats:
        outputs = self._layer_at(weights, -1, states)[..., : self.columns_of(self.heads()[head])]
        bounded = np.fmin(np.fmax(outputs.astype(float), -LARGEST_OUTPUT), LARGEST_OUTPUT)
        estimates: Floats = bounded * self.output_scales[head]
        return estimates

    def predict(self, head: int, states: Ints | None) -> Floats:
        return self._estimates_by(self.weights[head], head, states)

    def predict_change(self, head: int, states: Ints | None) -> Floats:
        before = self._estimates_by(self.weights_before[head], head, states)
        return self.predict(head, states) - before

    def weights_of(self, head: int) -> list[tuple[Floats, Floats]]:
        """Return each layer's matrix and biases. The last pair gives the estimates, to scale."""
        layers = unpadded(self.shape.sizes, self.weights[head])
        *hidden, (last, biases) = ((m.astype(float), b.astype(float)) for m, b in layers)
        scale, columns = self.output_scales[head], self.columns_of(self.heads()[head])
        return [*hidden, (last[:, :columns] * scale, biases[:columns] * scale)]

    @property
    def unit_count(self) -> int:
        return sum(self.shape.sizes[1:-1])

    def units_at(self, units: Ints, states: Ints | None) -> Floats:
        """Return hidden units' outputs. They are numbered through the layers, from the first."""
        heads = self.heads()
        weights = self.weights[heads.index(self.main_table()) if self.main_table() in heads else 0]
        found = np.empty((*((self.states,) if states is None else states.shape), len(units)))
        first = 0
        for layer, size in enumerate(self.shape.sizes[1:-1]):
            if (chosen := (first <= units) & (units < first + size)).any():
                outputs = self._layer_at(weights, layer, states)
                found[..., chosen] = outputs[..., units[chosen] - first]
            first += size
        return found


def _largest_reward(mdp: Mdp) -> float:
    noise = 0.0 if mdp.reward_sd is None else mdp.reward_sd.max()
    largest = float(max(mdp.reward.max(), -mdp.reward.min(), noise))
    return max(largest, _SMALLEST_SCALE) if largest else 1.0


def _sample_of(mdp: Mdp) -> Ints:
    """Return the states in which an agent acts; or, of very many, an even share."""
    states = np.flatnonzero(mdp.playing)
    return states[:: len(states) // _MOST_STATES_FITTED + 1]
