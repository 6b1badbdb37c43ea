"""What DQN keeps, and how it reads a batch's estimates from its two networks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import later, tr
from gridstudio.engine.approximation.adam import Adam
from gridstudio.engine.approximation.layers import copy
from gridstudio.engine.approximation.loss_curve import MinimisingLoss
from gridstudio.engine.approximation.matrices import Singles
from gridstudio.engine.approximation.network import evaluate, fill_row
from gridstudio.engine.approximation.representation import HIDDEN, NETWORK, Representation
from gridstudio.engine.explaining.lines import Line, Term, Token
from gridstudio.engine.parts.core import Checks
from gridstudio.engine.parts.exploring import Exploring
from gridstudio.engine.parts.replay_buffer import ReplayBuffer
from gridstudio.engine.parts.tables import InitialValues
from gridstudio.engine.state import index, number, parameter, table, widen
from gridstudio.mdp.model import Mdp

_WITH_TARGET = ("target_network", (True,))
_TARGETS_LISTED = 6
_MOST_ONE_HOT = 256  # states, unless the user chooses


class Batch(NamedTuple):
    """The steps that an update learned from. `estimates` are Q(S,A) as it was before."""

    states: Ints
    actions: Ints
    rewards: Floats
    next_states: Ints
    ends: Mask
    targets: Floats
    estimates: Floats
    loss: float


class DeepQ(Adam, ReplayBuffer, MinimisingLoss, Exploring, InitialValues):
    hidden: int = parameter(replace(HIDDEN, default="64x64", only_with=None))
    inputs: int = parameter(
        Parameter(
            "inputs",
            later("Inputs"),
            later(
                "What the network is told of a state. Coordinates let it generalise to "
                "neighbours, and one-hot lets it tell them apart. Automatic is one-hot for up to "
                "256 states."
            ),
            "auto",
            choices={
                "auto": later("Automatic"),
                "coordinates": later("Coordinates"),
                "one-hot": later("One-hot"),
            },
            advanced=True,
        )
    )
    target_network: bool = parameter(
        Parameter(
            "target_network",
            later("Target network"),
            later("Take targets from a copy of the network, which stands still for a while."),
            True,
        )
    )
    target_period: int = parameter(
        Parameter(
            "target_period",
            later("Target period C"),
            later("How many updates pass before the target network is copied again."),
            100,
            low=1,
            high=10**9,
            advanced=True,
            only_with=_WITH_TARGET,
        )
    )
    double_q: bool = parameter(
        Parameter(
            "double_q",
            later("Double Q"),
            later("The network picks the next action, and the target network values it."),
            False,
            only_with=_WITH_TARGET,
        )
    )

    # The target network. Its values are kept, each row from the first time that it is needed.
    target_weights: Singles = table(np.float32, "weight_count", finite=True)
    target_age: int = number(0)
    target_version: int = number(1)
    target_read_at: Ints = table(np.int64, "states")
    target_q: Floats = table(np.float64, "states", "actions", symbol="Q⁻")

    # By place in the last batch. The equation is at the step in `slot` of the buffer.
    batch_estimates: Floats = table(np.float64, "batch", used="drawn_count")
    batch_targets: Floats = table(np.float64, "batch", used="drawn_count")
    slot: int = index()
    # Scratch: the row of each state among those being evaluated.
    rows_by_state: Ints = table(np.uint32, "states", given=True)

    @classmethod
    def representation_of(cls, parameters: Mapping[str, Value]) -> Representation:
        return Representation(NETWORK, hidden=parameters["hidden"])

    @classmethod
    def inputs_of(cls, mdp: Mdp, parameters: Mapping[str, Value]) -> Floats:
        chosen = parameters["inputs"]
        if chosen == "one-hot" or (chosen == "auto" and mdp.states <= _MOST_ONE_HOT):
            return np.zeros((mdp.states, 0))
        inputs = super().inputs_of(mdp, parameters)
        if chosen == "coordinates" and not inputs.size:
            raise InputError(tr("This world's states have no coordinates. Use one-hot inputs."))
        return inputs

    @classmethod
    def batch_size(cls, parameters: Mapping[str, Value]) -> int:
        return int(parameters["batch"] or 1) if parameters["replay"] else 1

    def fit_weights(self, mdp: Mdp) -> None:
        super().fit_weights(mdp)
        self._learn_afresh()

    def rescale(self, mdp: Mdp) -> None:
        super().rescale(mdp)
        self._learn_afresh()

    def _learn_afresh(self) -> None:
        self.restart_moments()
        self.target_weights[:], self.target_age = self.weights[0], 0

    def adapt(self, mdp: Mdp) -> None:
        super().adapt(mdp)
        self.target_version += 1

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "slot", self.slot < self.kept_count or not self.updated_at

    def last_batch(self) -> Batch | None:
        """Return the batch of the last update, unless a step or a change has come since."""
        if not self.drawn_count:
            return None
        drawn = self.rows_in_use("drawn")
        return Batch(
            self.kept_states[drawn].astype(int),
            self.kept_actions[drawn].astype(int),
            self.kept_rewards[drawn],
            self.kept_next_states[drawn].astype(int),
            self.kept_ends[drawn],
            self.rows_in_use("batch_targets").copy(),
            self.rows_in_use("batch_estimates").copy(),
            float(self.loss[0]),
        )

    def explained(self, lines: list[Line]) -> list[Line]:
        """Return the lines of the batch's last step, and then the loss of the whole batch."""
        batch = self.last_batch()
        if not lines or batch is None:
            return lines
        delta, count = lines[-1].result, len(batch.targets)
        tokens: list[Token] = [delta, "×", delta]
        remark = tr("With no replay, the batch is the step just made.")
        if self.replay:
            listed = [written(target) for target in batch.targets[:_TARGETS_LISTED]]
            remark = tr(
                "This is the last of a batch of {count:,}, drawn from the {kept:,} steps in the "
                "replay buffer. The batch's first targets: {targets}.",
                count=count,
                kept=self.kept_count,
                targets=", ".join(listed),
            )
        if count > 1:
            others = float(((batch.targets - batch.estimates)[:-1] ** 2).sum())
            more = Term(tr("Σ of {count:,} more", count=count - 1), others)
            tokens = ["[", *tokens, "+", more, "]", "/", Term("n", count)]
        remark = f"{remark} {tr('Adam takes one step down the loss L.')} {self.outcome_of_update()}"
        return [*lines, Line(Term("L", batch.loss), tokens, ("loss", (0,)), remark)]


def written(value: float) -> str:
    return f"{value + 0:.4g}".replace("-", "−")


def read_next_states(
    learner: DeepQ, weights: Singles, rows: Floats, read_at: Ints, version: int
) -> None:
    """Bring up to date the rows of the states that the batch goes on to."""
    count = 0
    for place in range(learner.drawn_count):
        slot = learner.drawn[place]
        state = learner.kept_next_states[slot]
        if read_at[state] != version and not learner.kept_ends[slot]:
            read_at[state], learner.fed_states[count] = version, state
            count += 1
    if count:
        outputs = evaluate(learner, weights, learner.fed_states[:count])
        for row in range(count):
            state = learner.fed_states[row]
            for action in range(learner.actions):
                rows[state, action] = learner.q[state, action]  # which tells the missing ones
            fill_row(learner, 0, outputs[row], rows[state])


def read_batch(learner: DeepQ) -> Ints:
    """Fill all rows that the batch needs. Returns its states, each once, as last evaluated."""
    if learner.target_network:
        target = learner.target_weights
        read_next_states(
            learner, target, learner.target_q, learner.target_read_at, learner.target_version
        )
    if learner.double_q or not learner.target_network:
        for place in range(learner.drawn_count):  # these are about to be read anyway
            learner.read_at[learner.kept_states[learner.drawn[place]]] = learner.version
        read_next_states(learner, learner.weights[0], learner.q, learner.read_at, learner.version)
    count = 0
    for place in range(learner.drawn_count):
        state = widen(learner.kept_states[learner.drawn[place]])
        row = learner.rows_by_state[state]
        if row >= count or learner.fed_states[row] != state:
            learner.rows_by_state[state], learner.fed_states[count] = count, state
            count += 1
    states = learner.fed_states[:count]
    outputs = evaluate(learner, learner.weights[0], states)
    for place in range(count):
        fill_row(learner, 0, outputs[place], learner.q[states[place]])
    return states


def age_target(learner: DeepQ) -> None:
    """Count an update, and copy the network to the target network if that is due."""
    learner.target_age += 1
    if learner.target_age >= learner.target_period:
        copy(learner.weights[0], learner.target_weights)
        learner.target_age = 0
        learner.target_version += 1
