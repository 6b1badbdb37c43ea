"""Deep Q-learning."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.approximation.adam import descend
from gridstudio.engine.approximation.deep_q import (
    DeepQ,
    age_target,
    read_batch,
)
from gridstudio.engine.approximation.loss_curve import log_loss
from gridstudio.engine.approximation.network import cleared_slopes, find_gradient
from gridstudio.engine.approximation.noticing import noticing
from gridstudio.engine.approximation.ticks import reader_of
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.acting import current_state, move
from gridstudio.engine.parts.core import Stop
from gridstudio.engine.parts.exploring import choose
from gridstudio.engine.parts.replay_buffer import draw_batch, remember
from gridstudio.engine.parts.tables import begin_update
from gridstudio.engine.parts.watching import notice_error
from gridstudio.engine.state import widen


def _reward(learner: DeepQ) -> float:
    return float(learner.kept_rewards[learner.slot])


def _next_state(learner: DeepQ) -> int:
    return widen(learner.kept_next_states[learner.slot])


def _ends(learner: DeepQ) -> bool:
    return bool(learner.kept_ends[learner.slot])


@equation(sources={"r": _reward, "s2": _next_state, "done": _ends}, writes=False)
def dqn(
    q: Floats,
    target_q: Floats,
    s: int,
    a: int,
    r: float,
    s2: int,
    done: bool,
    gamma: float,
    target_network: bool,
    double_q: bool,
) -> tuple[float, float]:
    """Mnih et al. (2015): one step's target and error. Double Q is van Hasselt et al. (2016)."""
    if done:
        y = r
    elif not target_network:
        y = r + gamma * max(q[s2])
    elif double_q:
        y = r + gamma * target_q[s2, q[s2].argmax()]
    else:
        y = r + gamma * max(target_q[s2])
    delta = y - q[s, a]
    return y, delta


def learn_from_batch(learner: DeepQ) -> None:
    """Take one step of Adam down the batch's mean of δ²."""
    states = read_batch(learner)
    slopes, count, total = cleared_slopes(learner, len(states)), learner.drawn_count, 0.0
    by_error = -2 / (count * learner.output_scales[0])
    for place in range(count):
        learner.slot = learner.drawn[place]
        s, a = widen(learner.kept_states[learner.slot]), widen(learner.kept_actions[learner.slot])
        begin_update(learner, s, a, learner.q[s, a], learner.learning_rate)
        y, delta = dqn(learner)
        learner.batch_targets[place], learner.batch_estimates[place] = y, learner.old
        slopes[learner.rows_by_state[s], a] += np.float32(by_error * delta)
        total += delta * delta
        notice_error(learner, delta)
    log_loss(learner, total / count)
    if not learner.stop & Stop.OVERFLOW.value:
        find_gradient(learner, learner.weights[0], states)
        descend(learner)
        age_target(learner)


_read_state = reader_of(DeepQ)


def tick(learner: DeepQ) -> None:
    if not learner.busy:
        state = current_state(learner)
        _read_state(learner, state)
        move(learner, choose(learner, state))
        remember(learner)
    if learner.updates_left:
        draw_batch(learner)
        learn_from_batch(learner)


ALGORITHM = Algorithm(
    name="dqn",
    title=later("Deep Q-network (DQN)"),
    family=Family.OFF_POLICY,
    summary=later("Q-learning with a neural network, which learns by replaying past steps."),
    formula="y ← R + γ max Q⁻(S′,a);  δ ← y − Q(S,A);  L ← Σ δ² / n;  w ← w − η Adam(∇L)",
    state=DeepQ,
    tick=noticing(tick, DeepQ),
    equation=dqn,
)
