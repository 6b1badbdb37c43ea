"""Choosing from a row of scores, one for each action. A missing action scores minus infinity."""

import math

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.engine.parts.acting import EXPLORED, GREEDY, Acting
from gridstudio.engine.parts.core import has_action
from gridstudio.engine.parts.random_numbers import happens, index_of, random_bits, random_index
from gridstudio.engine.state import rarely

# Values that come from sums are equal if they differ by no more than rounding.
TIED_WITHIN = 1e-12


def largest(scores: Floats) -> float:
    best = scores[0]
    for action in range(1, len(scores)):
        best = scores[action] if scores[action] > best else best
    return float(best)


def expectation(probabilities: Floats, scores: Floats) -> float:
    """Return Σ π(a) Q(a), passing over the actions that have no chance or do not exist.

    It is compiled into the rule that calls it, and so does not check what it is given.

    Parameters:
        probabilities: each action's, as in a rule's `pi`.
        scores: each action's value, as in `q[s2]`.

    Example:
        gridstudio.expectation([0.25, 0.75], [4.0, 8.0])  # 7.0
    """
    total = 0.0
    for action in range(len(scores)):
        if probabilities[action] > 0:
            total += probabilities[action] * scores[action]
    return total


def count_of(scores: Floats, score: float) -> int:
    count = 0
    for action in range(len(scores)):
        count += scores[action] == score
    return count


def best_action(scores: Floats, bits: np.uint64) -> int:
    """Return an action with the best score. Ties break evenly, by these random bits."""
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


def random_action(learner: Acting, state: int) -> int:
    action = random_index(learner, learner.actions)
    while not has_action(learner, state, action):
        action = random_index(learner, learner.actions)
    return action


def epsilon_greedy(learner: Acting, state: int, scores: Floats, epsilon: float) -> int:
    """Choose an action. Exploring draws from all of the state's, the greedy one included."""
    bits = random_bits(learner)
    if not rarely(happens(bits, epsilon)):
        learner.next_manner = GREEDY
        return best_action(scores, bits)
    learner.next_manner = EXPLORED
    action = index_of(bits, learner.actions)
    return (
        random_action(learner, state) if rarely(not has_action(learner, state, action)) else action
    )


def fill_greedy(probabilities: Floats, scores: Floats, epsilon: float) -> None:
    """Fill in the probabilities of an ε-greedy choice. The two rows may be one and the same."""
    best = largest(scores)
    exploring = epsilon / (len(scores) - count_of(scores, -np.inf))
    greedy = exploring + (1 - epsilon) / count_of(scores, best)
    for action in range(len(scores)):
        score = scores[action]
        probabilities[action] = greedy if score == best else exploring if score > -np.inf else 0.0


def fill_softmax(probabilities: Floats, scores: Floats, temperature: float) -> None:
    best, total = largest(scores), 0.0
    for action in range(len(scores)):
        probabilities[action] = math.exp((scores[action] - best) / temperature)
        total += probabilities[action]
    for action in range(len(scores)):
        probabilities[action] /= total


def upper_bound(mean: float, tries: int, log_total: float, weight: float) -> float:
    """Return the UCB score. An untried action comes before any tried one."""
    if mean == -np.inf:
        return mean
    return mean + weight * math.sqrt(log_total / tries) if tries else np.inf
