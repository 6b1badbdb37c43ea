"""What features can do, worked out exactly: their best fit, and the weights where TD settles.

Both weigh each state by how often the policy that is followed is there.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lstsq
from scipy.sparse import csr_array, diags_array, eye_array, kron
from scipy.sparse.linalg import splu

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.mdp.expected_updates import ExpectedUpdates
from gridstudio.mdp.features import Features
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.elimination import factorize

MOST_WEIGHTS = 100_000
_MOST_DENSE = 600
# Visits are discounted by this little, so that one formula serves tasks that end and that do not.
_LEAK = 1e-12
_TRIED_SWEEPS, _SMALL = 300, 1000


@dataclass(frozen=True, eq=False)
class Fit:
    """Weights as (features, columns), and the estimates that they give, as (states, columns)."""

    weights: Floats
    estimates: Floats
    # The root of the weighted mean square of the estimates' errors. None if the truth is infinite.
    error: float | None
    # False if TD moves away from these weights, and so diverges.
    attracts: bool = True


class Fitter:
    """Fits V, or with `by_action` Q, to the experience of an agent that follows `behaviour`."""

    def __init__(
        self,
        mdp: Mdp,
        features: Features,
        behaviour: Floats,
        by_action: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        self._mdp, self._features, self._progress = mdp, features, progress
        self._columns = mdp.actions if by_action else 1
        if (count := features.count * self._columns) > MOST_WEIGHTS:
            raise LimitError(
                tr(
                    "A fit would have {count:,} weights; the limit is {limit:,}.",
                    count=count,
                    limit=MOST_WEIGHTS,
                )
            )
        self._by_action, self._moves = by_action, _moves(mdp)
        self.shares = _state_shares(mdp, _choices(mdp, behaviour) @ self._moves, progress)
        self._x = csr_array(kron(features.matrix(), eye_array(self._columns)))
        self._shares = (self.shares[:, None] * behaviour).ravel() if by_action else self.shares
        self._weighted = csr_array(self._x.T @ diags_array(self._shares))

    def best(self, truth: Floats) -> Fit:
        """Return the weighted least-squares fit to the true values."""
        if not np.isfinite(truth.ravel()[self._shares > 0]).all():
            raise InputError(tr("The policy reaches states with no finite value, so nothing fits."))
        wanted = np.where(self._shares > 0, truth.ravel(), 0)
        return self._solved(self._weighted @ self._x, self._weighted @ wanted, truth)

    def td(self, policy: Floats, truth: Floats) -> Fit:
        """Return the weights at which the expected update of TD(0), for `policy`, is zero."""
        return self._solved(*self._td_equations(policy), truth, is_td=True)

    def expected_updates(self, policy: Floats) -> ExpectedUpdates:
        """Return the mean updates for `policy`. Their matrices are dense: it is for few weights."""
        a, b = self._td_equations(policy)
        return ExpectedUpdates(a.toarray(), b, (self._weighted @ self._x).toarray())

    def _td_equations(self, policy: Floats) -> tuple[csr_array, Floats]:
        mdp, choices = self._mdp, _choices(self._mdp, policy)
        paid = np.append(mdp.probability * mdp.reward, 0)
        rewards = np.add.reduceat(paid, mdp.first[:-1]) * mdp.allowed.ravel()
        if self._by_action:
            onward = self._moves @ (choices @ self._x)
        else:
            onward, rewards = choices @ self._moves @ self._x, choices @ rewards
        return self._weighted @ (self._x - mdp.gamma * onward), self._weighted @ rewards

    def error_of(self, estimates: Floats, truth: Floats) -> float | None:
        """Return the root of the weighted mean square error, if it is finite."""
        met = self._shares > 0
        errors = estimates.ravel()[met] - truth.ravel()[met]
        error = float(np.sqrt(self._shares[met] @ errors**2))
        return error if np.isfinite(error) else None

    def _solved(self, matrix: csr_array, target: Floats, truth: Floats, is_td: bool = False) -> Fit:
        self._progress(None)
        # Each feature is scaled to size 1, or those of seldom visited states would count as 0.
        sizes = np.sqrt(self._x.power(2).T @ self._shares)
        used, weights = np.flatnonzero(sizes), np.zeros(len(sizes))
        scale = diags_array(1 / sizes[used])
        scaled, wanted = scale @ csr_array(matrix)[used][:, used] @ scale, scale @ target[used]
        answer = _some_solution(csr_array(scaled), wanted)
        if np.linalg.norm(scaled @ answer - wanted) > 1e-5 * np.linalg.norm(wanted):
            raise InputError(tr("With these features, TD has no weights at which it could settle."))
        weights[used] = scale @ answer
        attracts = True
        if is_td and 0 < len(used) <= _MOST_DENSE:
            rates = np.linalg.eigvals(csr_array(matrix)[used][:, used].toarray())
            attracts = bool(rates.real.min() >= -1e-9 * np.abs(rates).max())
        by_column = weights.reshape(-1, self._columns)
        estimates = self._features.times(by_column)
        return Fit(by_column, estimates, self.error_of(estimates, truth), attracts)


def _some_solution(matrix: csr_array, target: Floats) -> Floats:
    """Solve equations that may have many solutions, as those of tiles have."""
    if len(target) <= _MOST_DENSE:
        # By QR, since the usual SVD can fail to converge on such matrices.
        answer: Floats = lstsq(matrix.toarray(), target, 1e-13, lapack_driver="gelsy")[0]
        return answer
    factors = splu((matrix + 1e-10 * eye_array(len(target))).tocsc())
    answer = np.zeros(len(target))
    for _ in range(5):
        answer += factors.solve(target - matrix @ answer)
    return answer


def _moves(mdp: Mdp) -> csr_array:
    """The chance that each pair goes on to each state. What is missing from 1 ends the episode."""
    going_on = np.where(mdp.ends, 0, mdp.probability)
    rows = going_on, mdp.next_state.astype(np.int64), mdp.first.astype(np.int64)
    return csr_array(rows, shape=(mdp.states * mdp.actions, mdp.states))


def _choices(mdp: Mdp, policy: Floats) -> csr_array:
    """The policy as a matrix of (states, pairs)."""
    chances = np.where(mdp.playing[:, None], policy, 0).ravel()
    rows = chances, np.arange(len(chances)), np.arange(mdp.states + 1) * mdp.actions
    return csr_array(rows, shape=(mdp.states, len(chances)))


def _state_shares(mdp: Mdp, chain: csr_array, progress: Progress) -> Floats:
    """The share of its steps that an agent takes from each state, in the long run."""
    if not len(mdp.starts):
        raise InputError(tr("There is nowhere to start: paint a start or some floor."))
    starts = np.bincount(mdp.starts, mdp.start_probabilities, mdp.states).astype(float)
    starts /= starts.sum()
    arrivals = csr_array(chain.T)
    # A well-mixed chain settles at once, and is the very kind that elimination fills in.
    shares = starts
    for _ in range(_TRIED_SWEEPS if mdp.states > _SMALL else 0):
        progress(None)
        moved = arrivals @ shares
        moved += (1 - moved.sum()) * starts
        if (np.abs(moved - shares) <= 1e-11 * shares).all():
            return shares
        shares = 0.2 * shares + 0.8 * moved  # staying put damps a chain that goes round in turns
    equations = csr_array(eye_array(mdp.states) - (1 - _LEAK) * arrivals)
    visits: Floats = factorize(equations, progress)(starts, 0.0).clip(0) * mdp.playing
    return visits / float(visits.sum())
