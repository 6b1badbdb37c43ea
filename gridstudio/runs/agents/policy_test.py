"""Whether a user's agent follows the policy that it is scored against."""

import math
from collections import Counter

import numpy as np

from gridstudio.core.arrays import Floats

# By Chernoff's bound, a true follower fails one test with a chance below 2 exp(-this).
_MOST_SURPRISE = 32


class PolicyTest:
    """Tests that actions are drawn with these (states, actions) `policy`."""

    def __init__(self, policy: Floats) -> None:
        self.policy = policy
        self._visits: Counter[int] = Counter()
        self._chosen = np.zeros(policy.shape)
        # Over all states, which tells sooner where each is seldom visited.
        self._total, self._total_chosen, self._total_expected = 0, *np.zeros((2, policy.shape[1]))

    def refuted_by(self, state: int, action: int) -> bool:
        """Count one more choice. True once those so far cannot be put down to chance."""
        policy = self.policy[state]
        self._visits[state] += 1
        self._chosen[state, action] += 1
        self._total += 1
        self._total_chosen[action] += 1
        self._total_expected += policy
        visits, total = self._visits[state], self._total
        return bool(
            not policy[action]
            or (visits.bit_count() == 1 and _unlikely(self._chosen[state], policy, visits))
            or (
                total.bit_count() == 1
                and _unlikely(self._total_chosen, self._total_expected / total, total)
            )
        )


def _unlikely(counts: Floats, policy: Floats, draws: int) -> bool:
    def surprise(count: float, probability: float) -> float:
        return count * math.log(count / (draws * max(probability, 1e-300))) if count else 0

    return any(
        surprise(count, probability) + surprise(draws - count, 1 - probability) > _MOST_SURPRISE
        for count, probability in zip(counts.tolist(), policy.tolist(), strict=True)
    )
