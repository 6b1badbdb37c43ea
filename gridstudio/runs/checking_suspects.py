"""The usual mistakes of modelling, each with the exact table that it would lead to."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact, evaluate, solve, solve_soft
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead, share_evenly, soften, uniform
from gridstudio.runs.checking_table import UserTable
from gridstudio.runs.stage import Stage
from gridstudio.world.grid import GridWorld

_SAMPLE = 4096


class Mistake(NamedTuple):
    kind: str
    text: str
    detail: Any = None  # the gamma, the epsilon or the order of actions


Suspect = tuple[Mistake, Exact]


class Suspects:
    """`chances` is the policy that the table is meant to value, or None for the optimum."""

    def __init__(
        self, stage: Stage, exact: Exact, chances: Floats | None, progress: Progress
    ) -> None:
        self._world, self._mdp, self._exact = stage.world, stage.mdp, exact
        self._chances, self._progress = chances, progress

    def plain(self) -> Iterator[Suspect]:
        """Those with no number to find out."""
        world, mdp = self._world, self._mdp
        if isinstance(world, GridWorld):
            if world.rules.pay == "arriving":
                other = "leaving"
                text = tr(
                    "Your rewards are paid on leaving a cell. Here they are paid on arriving."
                )
            else:
                other = "arriving"
                text = tr(
                    "Your rewards are paid on arriving in a cell. Here they are paid on leaving."
                )
            yield Mistake(other, text), self._solved(self._under(pay=other))
        if self._chances is None:
            text = tr("These are the values of the uniform random policy, not the optimal ones.")
            yield Mistake("uniform-policy", text), evaluate(mdp, uniform(mdp), self._progress)
        else:
            text = tr("These are the optimal values, not those of the policy.")
            yield Mistake("optimal-policy", text), solve(mdp, self._progress)

    def fitted(self, table: UserTable) -> Iterator[Suspect]:
        """Those whose numbers come from the table itself."""
        mdp, fit = self._mdp, _Fit(self._mdp, table, self._progress)
        for gamma in fit.best(lambda gamma: fit.residual(gamma, self._chances, 0), mdp.gamma):
            text = tr(
                "These are the values for gamma = {yours:g}. This world has gamma = {ours:g}.",
                yours=gamma,
                ours=mdp.gamma,
            )
            yield Mistake("gamma", text, gamma), self._solved(replace(mdp, gamma=gamma))
        yield from self._bootstrapping(fit.values(self._chances, 0))
        if self._chances is not None:
            yield from self._exploring(fit, self._chances)
            return
        yield from self._exploring(fit, None)
        best, actions = self._exact.best, np.arange(mdp.actions)
        # Ties are shared, or go to the first action, or to one that ends the episode.
        for taken in (
            best,
            best.argmax(1)[:, None] == actions,
            self._exact.route[:, None] == actions,
        ):
            yield from self._exploring(fit, share_evenly(mdp, taken))

    def _under(self, **rules: Any) -> Mdp:
        return replace(self._world, rules=self._world.rules.changed(**rules)).to_mdp()

    def _solved(self, mdp: Mdp) -> Exact:
        if self._chances is None:
            return solve(mdp, self._progress)
        chances = np.where(self._mdp.playing[:, None], self._chances, uniform(mdp))
        return evaluate(mdp, chances, self._progress)

    def _exploring(self, fit: "_Fit", greedy: Floats | None) -> Iterator[Suspect]:
        mdp = self._mdp
        for epsilon in fit.best(lambda epsilon: fit.residual(mdp.gamma, greedy, epsilon), 0):
            text = tr(
                "These are the values of the epsilon-greedy policy with epsilon = {epsilon:g}: "
                "they count the cost of exploring, as Sarsa's do.",
                epsilon=epsilon,
            )
            exact = (
                solve_soft(mdp, epsilon, self._progress)
                if greedy is None
                else evaluate(mdp, soften(mdp, greedy, epsilon), self._progress)
            )
            yield Mistake("epsilon-greedy", text, epsilon), exact

    def _bootstrapping(self, values: Floats) -> Iterator[Suspect]:
        mdp = self._mdp
        text = tr(
            "A terminal bootstraps: your target adds a next value after the episode has ended. "
            "On the last step the target is the reward alone."
        )
        mistake, last = Mistake("terminal-bootstraps", text), mdp.ends.copy()
        last &= np.repeat(mdp.playing, np.diff(mdp.first[:: mdp.actions]))
        # It reads the terminal's own entry, or the next episode's start, or is paid forever.
        futures = [values[mdp.next_state], values[mdp.starts[:1]].sum()]
        futures += [mdp.reward / (1 - mdp.gamma)] if mdp.gamma < 1 else []
        for future in futures:
            extra = mdp.gamma * np.where(last & np.isfinite(future), future, 0)
            if extra.any():
                yield mistake, self._solved(replace(mdp, reward=mdp.reward + extra))
        if isinstance(self._world, GridWorld) and not self._world.rules.endless:
            yield mistake, self._solved(self._under(endless=True))


class _Fit:
    """How far a table is from its own Bellman backup, which tells a number without solving."""

    def __init__(self, mdp: Mdp, table: UserTable, progress: Progress) -> None:
        self._mdp, self._is_q, self._progress = mdp, table.is_q, progress
        self._entries = np.full((mdp.states, *table.entries.shape[1:]), np.nan)
        sane = np.abs(table.entries) < 1e100
        self._entries[: len(table.entries)] = np.where(sane, table.entries, np.nan)
        playing = np.flatnonzero(mdp.playing[: len(table.entries)])
        self._states = playing[:: len(playing) // _SAMPLE + 1]
        pairs = (self._states[:, None] * mdp.actions + np.arange(mdp.actions)).ravel()
        self._onward = np.unique(mdp.next_state[mdp.outcomes_of(pairs)])

    def values(self, chances: Floats | None, epsilon: float, states: Any = slice(None)) -> Floats:
        entries = self._entries[states]
        return self._weighed(entries, states, chances, epsilon) if self._is_q else entries

    def _weighed(self, q: Floats, states: Any, chances: Floats | None, epsilon: float) -> Floats:
        allowed = self._mdp.allowed[states]
        present = np.where(allowed, q, 0)
        if chances is None:
            greedy = np.where(allowed, q, -np.inf).max(axis=1)
        else:
            greedy = (present * chances[states]).sum(axis=1)
        return np.asarray((1 - epsilon) * greedy + epsilon * present.sum(1) / allowed.sum(1))

    def residual(self, gamma: float, chances: Floats | None, epsilon: float) -> float:
        self._progress(None)
        states, values = self._states, np.zeros(self._mdp.states)
        values[self._onward] = self.values(chances, epsilon, self._onward)
        q = lookahead(replace(self._mdp, gamma=gamma), values, states)
        if self._is_q:
            # Sorted, so that the order of the actions may be wrong as well.
            own = np.where(self._mdp.allowed[states], self._entries[states], np.nan)
            errors = np.where(np.isnan(q).sum(1) == np.isnan(own).sum(1), 1, np.nan)[:, None]
            errors = errors * (np.sort(q) - np.sort(own))
        else:
            errors = self._weighed(q, states, chances, epsilon) - self._entries[states]
        return float(np.nansum(errors**2))

    @staticmethod
    def best(residual: Callable[[float], float], apart_from: float) -> list[float]:
        """Numbers from 0 to 1 near the one that fits best, the roundest first."""
        from scipy.optimize import minimize_scalar

        rough = min(np.linspace(0, 1, 11).tolist(), key=residual)
        bounds = max(rough - 0.1, 0), min(rough + 0.1, 1)
        found = float(minimize_scalar(residual, bounds=bounds, options={"xatol": 1e-8}).x)
        rounded = dict.fromkeys(round(found, digits) for digits in (1, 2, 3, 4, 6))
        return [each for each in rounded if each != apart_from and abs(each - found) < 0.02]
