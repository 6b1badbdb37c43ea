"""Choosing from a row of scores, one for each action. A missing action scores minus infinity."""

import math

import numpy as np

from gridstudio.algorithms.engine.memory import Memory, inline, rarely
from gridstudio.algorithms.parts.acting import EXPLORED, GREEDY
from gridstudio.algorithms.parts.chance import happens, index_of, random_bits, random_index
from gridstudio.algorithms.parts.core import has_action
from gridstudio.core.arrays import Floats

# Values that come from sums are equal if they differ by no more than rounding.
TIED_WITHIN = 1e-12


@inline
def largest(scores: Floats) -> float:
    best = scores[0]
    for action in range(1, len(scores)):
        best = scores[action] if scores[action] > best else best
    return float(best)


@inline
def average(chances: Floats, scores: Floats) -> float:
    total = 0.0
    for action in range(len(scores)):
        if chances[action] > 0:
            total += chances[action] * scores[action]
    return total


@inline
def count_of(scores: Floats, score: float) -> int:
    count = 0
    for action in range(len(scores)):
        count += scores[action] == score
    return count


@inline
def best_action(scores: Floats, bits: np.uint64) -> int:
    """Ties break evenly, by these random bits."""
    best, action, last = scores[0], 0, 0
    # This compiles to no branch on which action is best, which a processor could not predict.
    for other in range(1, len(scores)):
        action = other if scores[other] > best else action
        last = other if scores[other] >= best else last
        best = scores[other] if scores[other] > best else best
    if rarely(last != action):
        action, skips = 0, index_of(bits, count_of(scores, best))
        for passed in range(len(scores) - 1):
            skips -= scores[passed] == best
            action += skips >= 0
    return action


@inline
def random_action(run: Memory, state: int) -> int:
    action = random_index(run, run.actions)
    while not has_action(run, state, action):
        action = random_index(run, run.actions)
    return action


@inline
def epsilon_greedy(run: Memory, state: int, scores: Floats, epsilon: float) -> int:
    """Exploring draws from all of the state's actions, the greedy one included."""
    bits = random_bits(run)
    if not rarely(happens(bits, epsilon)):
        run.next_manner = GREEDY
        return best_action(scores, bits)
    run.next_manner = EXPLORED
    action = index_of(bits, run.actions)
    return random_action(run, state) if rarely(not has_action(run, state, action)) else action


@inline
def fill_greedy(chances: Floats, scores: Floats, epsilon: float) -> None:
    """The chances of an epsilon-greedy choice. The two rows may be one and the same."""
    best = largest(scores)
    exploring = epsilon / (len(scores) - count_of(scores, -np.inf))
    greedy = exploring + (1 - epsilon) / count_of(scores, best)
    for action in range(len(scores)):
        score = scores[action]
        chances[action] = greedy if score == best else exploring if score > -np.inf else 0.0


@inline
def fill_softmax(chances: Floats, scores: Floats, temperature: float) -> None:
    best, total = largest(scores), 0.0
    for action in range(len(scores)):
        chances[action] = math.exp((scores[action] - best) / temperature)
        total += chances[action]
    for action in range(len(scores)):
        chances[action] /= total


@inline
def upper_bound(mean: float, tries: int, log_total: float, weight: float) -> float:
    """The UCB score. An untried action comes before any tried one."""
    if mean == -np.inf:
        return mean
    return mean + weight * math.sqrt(log_total / tries) if tries else np.inf
