"""Whether an environment does what its table says. Only what chance cannot explain counts."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.text import tr
from gridstudio.files.importers.gym_play import Arrival, Steps
from gridstudio.mdp.model import Mdp

# By Chernoff's bound, a count this surprising comes by chance less than once in 10^12 counts.
_SURPRISE = 29.0
_STANDARD_ERRORS = 8.0
_ENOUGH_PAYMENTS = 3

# For one state and action: by arrival, the chance of each reward.
Listed = dict[Arrival, dict[float, float]]


def _unlikely(count: int, trials: int, probability: float) -> bool:
    """Whether so many of these trials are too many or too few, for their mean chance."""
    share, surprise = count / trials, 0.0
    for seen, expected in ((share, probability), (1 - share, 1 - probability)):
        if seen > 0:
            surprise += trials * seen * math.log(seen / max(expected, 1e-300))
    return surprise > _SURPRISE


def odd_start(starts: Counter[int], probabilities: Floats) -> str | None:
    """Return a message if the starts that were drawn do not fit these probabilities by state."""
    trials = starts.total()
    # The unlisted come first, as the plainest evidence.
    strangers = [
        state for state in starts if not (0 <= state < len(probabilities) and probabilities[state])
    ]
    likeliest = np.argsort(-probabilities)[:100].tolist()
    for state in [*strangers[:1], *starts, *likeliest] if trials else ():
        probability = float(probabilities[state]) if 0 <= state < len(probabilities) else 0.0
        if not probability and not starts[state]:
            continue
        if not probability or _unlikely(starts[state], trials, probability):
            return tr(
                "{count} of {trials} episodes began in state {state}, whose chance is {chance:.4g}",
                count=starts[state],
                trials=trials,
                state=state,
                chance=probability,
            )
    return None


class StepTest:
    """The steps that were seen, beside the outcomes that the table lists for them."""

    def __init__(self, steps: Steps, mdp: Mdp, resting: Mask) -> None:
        self._steps = steps
        self._listed = {pair: _listed(mdp, resting, *pair) for pair in steps}

    def disagreement(self) -> str | None:
        """The plainest evidence that the steps are not the table's, if there is any."""
        for test in (self._unlisted, self._wrong_probabilities, self._wrong_rewards):
            if found := next(test(), None):
                return found
        return None

    def odd_reward(self) -> str | None:
        """A reward that the table does not list. It may still have the right mean."""
        return next((self._paid(*miss) for miss in self._misses()), None)

    def _unlisted(self) -> Iterator[str]:
        for (state, action), seen in self._steps.items():
            listed = self._listed[state, action]
            for arrival in (each for each in seen if each not in listed):
                where = {"state": state, "action": action, "after": arrival.state}
                if Arrival(arrival.state, not arrival.ended) not in listed:
                    yield tr(
                        "action {action} in state {state} led to state {after}, which P does not "
                        "list",
                        **where,
                    )
                elif arrival.ended:
                    yield tr("action {action} in state {state} ended the episode", **where)
                else:
                    yield tr("action {action} in state {state} did not end the episode", **where)

    def _wrong_probabilities(self) -> Iterator[str]:
        # In a large world each pair is met too seldom, so like outcomes are also pooled.
        pools: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0, 0, 0.0])
        for (state, action), seen in self._steps.items():
            trials = sum(map(len, seen.values()))
            for place, (arrival, rewards) in enumerate(self._listed[state, action].items()):
                count, probability = len(seen.get(arrival, ())), sum(rewards.values())
                if _unlikely(count, trials, probability):
                    yield tr(
                        "action {action} in state {state} led to state {after} {count} times in "
                        "{trials}, where P has a chance of {chance:.4g}",
                        action=action,
                        state=state,
                        after=arrival.state,
                        count=count,
                        trials=trials,
                        chance=probability,
                    )
                for index, part in enumerate((count, trials, trials * probability)):
                    pools[action, place][index] += part
        for (action, _), (happened, tried, expected) in pools.items():
            if _unlikely(int(happened), int(tried), expected / tried):
                yield tr(
                    "an outcome of action {action} came {count} times, where P expects {expected}",
                    action=action,
                    count=happened,
                    expected=round(expected),
                )

    def _misses(self) -> Iterator[tuple[tuple[int, int], Arrival, float]]:
        for pair, seen in self._steps.items():
            for arrival, paid in seen.items():
                for reward in dict.fromkeys(paid):
                    if not any(_close(reward, each) for each in self._listed[pair][arrival]):
                        yield pair, arrival, reward

    def _wrong_rewards(self) -> Iterator[str]:
        """Yield a message if the rewards that were seen are not those of the table.

        P may list only the mean of a reward that varies, and then its values are right.
        """
        misses = list(self._misses())
        if not misses:
            return
        payments = [paid for seen in self._steps.values() for paid in seen.values()]
        if all(len(set(paid)) == 1 for paid in payments):
            for pair, arrival, reward in misses:
                often = len(self._steps[pair][arrival]) >= _ENOUGH_PAYMENTS
                if often and self._fixed_rewards_differ(pair):
                    yield self._paid(pair, arrival, reward)
        errors = np.array(
            [
                reward - _mean(self._listed[pair][arrival])
                for pair, seen in self._steps.items()
                for arrival, paid in seen.items()
                for reward in paid
            ]
        )
        if not abs(errors.sum()) <= _STANDARD_ERRORS * math.sqrt(errors @ errors):
            yield self._paid(*misses[0])

    def _fixed_rewards_differ(self, pair: tuple[int, int]) -> bool:
        """Whether every outcome of the pair was seen, and they pay another mean than is listed."""
        seen, listed = self._steps[pair], self._listed[pair]
        if len(seen) < len(listed):
            return False
        paid = sum(sum(rewards.values()) * seen[each][0] for each, rewards in listed.items())
        return not _close(paid, sum(sum(each.values()) * _mean(each) for each in listed.values()))

    def _paid(self, pair: tuple[int, int], arrival: Arrival, reward: float) -> str:
        return tr(
            "action {action} in state {state} paid {paid:.6g}, where P has {listed:.6g}",
            state=pair[0],
            action=pair[1],
            paid=reward,
            listed=_mean(self._listed[pair][arrival]),
        )


def _listed(mdp: Mdp, resting: Mask, state: int, action: int) -> Listed:
    listed: Listed = {}
    for outcome in mdp.outcomes(state, action):
        after, reward = int(mdp.next_state[outcome]), float(mdp.reward[outcome])
        rewards = listed.setdefault(Arrival(after, bool(mdp.ends[outcome] or resting[after])), {})
        rewards[reward] = rewards.get(reward, 0) + float(mdp.probability[outcome])
    return listed


def _mean(rewards: dict[float, float]) -> float:
    return sum(reward * weight for reward, weight in rewards.items()) / sum(rewards.values())


def _close(one: float, other: float) -> bool:
    """Whether two numbers agree to within the rounding of 32-bit floats."""
    return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-9)
