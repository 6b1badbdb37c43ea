"""The usual mistakes of modelling, each with the exact table that it would lead to."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact, evaluate, solve, solve_soft
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead, share_evenly, soften, uniform
from gridstudio.mdp.solver.early_sweeps import sweeps_from_zero
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.checking.mistake import Mistake, named, other_gamma
from gridstudio.studies.checking.user_table import UserTable, largest
from gridstudio.studies.checking.wrong_backups import most_sweeps, wrong_backups

_SAMPLE = 4096


class Suspect(NamedTuple):
    mistake: Mistake | None
    exact: Exact  # the table that it leads to
    fitted_digits: float = 0  # how many digits of its number were taken from the user's table
    fewest_errors: int = 1  # how many different errors it must explain, to be believed
    unusual: bool = False  # its number is one that few would choose
    is_whole: bool = False  # its entries lose their fractions

    def entries(self, table: UserTable) -> Floats:
        """The entries that it would leave in a table like the user's."""
        entries = table.part_of(self.exact)
        return np.trunc(entries) if self.is_whole else entries


class Suspects:
    """The tables that the usual mistakes would give, each with its mistake.

    `policy` is the one that the table is meant to value, or None for the optimum.
    """

    def __init__(
        self, compiled: CompiledWorld, exact: Exact, policy: Floats | None, progress: Progress
    ) -> None:
        self._world, self._mdp, self._exact = compiled.world, compiled.mdp, exact
        self._policy, self._progress = policy, progress

    def plain(self) -> Iterator[Suspect]:
        """Yield the right table, and then the suspects that have no number to fit."""
        world, mdp = self._world, self._mdp
        yield Suspect(None, self._exact)
        if mdp.gamma < 1:
            scaled = replace(self._exact, values=mdp.gamma * self._exact.values)
            scaled = replace(scaled, mdp=replace(mdp, reward=mdp.gamma * mdp.reward))
            yield Suspect(named("reward-discounted"), scaled)
        if 0 < mdp.gamma < 1:  # γ applied twice has too many digits to be fitted
            twice = round(mdp.gamma**2, 12)
            yield Suspect(
                other_gamma(twice, mdp.gamma), self._solved(replace(mdp, gamma=twice)), 1, 2
            )
        if world.obeys("slip") and world.rules.slip:
            yield Suspect(named("no-slip"), self._solved(self._under(slip=0)))
        if world.obeys("pay"):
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
            yield Suspect(Mistake(other, text), self._solved(self._under(pay=other)))
        if self._policy is None:
            exact = evaluate(mdp, uniform(mdp), self._progress)
            yield Suspect(named("uniform-policy"), exact)
        else:
            text = tr("These are the optimal values, not those of the policy.")
            yield Suspect(Mistake("optimal-policy", text), solve(mdp, self._progress))

    def fitted(self, table: UserTable, counted: Mask, slack: float) -> Iterator[Suspect]:
        """Yield suspects with numbers fitted to the `counted` entries, give or take `slack`."""
        room = slack + largest(table.allowance(self._exact)[counted])
        mdp, fit = self._mdp, _Fit(self._mdp, table, counted, room, self._progress)
        # The rewards alone, as gamma = 0 or a single sweep leaves them, come of many mistakes.
        errors = fit.errors(self._policy)
        for gamma in fit.best(lambda gamma: errors(gamma, 0), [0, mdp.gamma]):
            exact = self._solved(replace(mdp, gamma=gamma))
            yield _fitted(other_gamma(gamma, mdp.gamma), exact)
        yield from self._bootstrapping(fit.values(self._policy))
        if self._policy is not None:
            yield from self._exploring(fit, self._policy)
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

    def miscomputed(self, table: UserTable, counted: Mask, slack: float) -> Iterator[Suspect]:
        """Yield the wrong backups that would leave the table as it is, or make it grow."""
        room = slack + largest(table.allowance(self._exact)[counted])
        is_large = largest(table.entries[counted]) > 2 * largest(table.part_of(self._exact))
        for backup in wrong_backups(self._mdp, self._policy, self._world.has_map):
            for values, is_fitted in backup.outcomes(
                table, counted, room, is_large, self._progress
            ):
                swept = replace(self._exact, mdp=backup.mdp, values=values, error=0.0)
                yield Suspect(backup.mistake, swept, 1 if is_fitted else 0, is_whole=backup.cuts_q)
        if not table.is_q and self._policy is None:
            yield from self._unimproved(table, counted, room)
        # The rewards alone come of too many mistakes to name one, and that holds for any rival.
        once = replace(self._exact, mdp=replace(self._mdp, gamma=0.0))
        values = next(sweeps_from_zero(once.mdp, self._policy, in_place=False))
        yield Suspect(Mistake("rewards-alone", ""), replace(once, values=values), np.inf)
        if table.is_q:  # nor is Q1 + Q2 of Double Q-learning any mistake
            twice = replace(self._mdp, reward=2 * self._mdp.reward)
            doubled = replace(self._exact, mdp=twice, values=2 * self._exact.values)
            yield Suspect(Mistake("doubled", ""), doubled, np.inf)

    def _unimproved(self, table: UserTable, counted: Mask, room: float) -> Iterator[Suspect]:
        """Yield the policy whose values the table holds, if each state has such an action."""
        mdp, values = self._mdp, self._exact.values.copy()
        values[: len(counted)] = table.entries
        misses = np.nan_to_num(np.abs(lookahead(mdp, values) - values[:, None]), nan=np.inf)
        if misses.min(axis=1)[: len(counted)][counted].max() <= 2 * room:
            text = tr(
                "These are the exact values of a policy that is not optimal, as when policy "
                "iteration stops while the policy is still changing."
            )
            taken = share_evenly(mdp, misses.argmin(axis=1)[:, None] == np.arange(mdp.actions))
            exact = evaluate(mdp, taken, self._progress)
            yield Suspect(Mistake("unimproved-policy", text), exact, 1, fewest_errors=2)

    def stopped_early(self, table: UserTable, counted: Mask) -> Iterator[Suspect]:
        """The sweep that comes nearest to the table, with two arrays and in place."""
        expected = table.part_of(self._exact)
        error = largest((table.entries - expected)[counted])
        room = largest(table.allowance(self._exact)[counted])
        most = most_sweeps(self._mdp)
        for in_place in (False, True):
            misfits, nearest, count = [np.inf], self._exact, 0
            for values in islice(sweeps_from_zero(self._mdp, self._policy, in_place), most):
                self._progress(None)
                swept = replace(self._exact, values=values.copy())
                entries = table.part_of(swept)
                misfits.append(largest((table.entries - entries)[counted]))
                if misfits[-1] < misfits[count]:
                    nearest, count = swept, len(misfits) - 1
                # A sweep never takes the values further from the exact ones.
                if largest((entries - expected)[counted]) < error / 2:
                    break
            if count + (table.is_q or in_place) > 1:
                beside = min(misfits[count - 1 : count] + misfits[count + 1 : count + 2])
                digits = np.log10(max(error / max(beside, room), 2))
                sure = beside > 2 * max(misfits[count], room)
                # Q is looked ahead from V, which is one more sweep if Q is what is swept.
                sweeps = count + (table.is_q and not in_place)
                yield Suspect(self._stopped(sweeps, sure), nearest, digits)

    def _stopped(self, sweeps: int, sure: bool) -> Mistake:
        fields = {"sweeps": sweeps, "gamma": self._mdp.gamma}
        if sure:
            text = tr(
                "It stopped early: these are the values after sweep {sweeps:,} from zero, at "
                "gamma = {gamma:g}. Sweep until they stop changing.",
                **fields,
            )
        else:
            text = tr(
                "It stopped early: these are the values after about {sweeps:,} sweeps from zero, "
                "at gamma = {gamma:g}. Sweep until they stop changing.",
                **fields,
            )
        return Mistake("stopped-early", text, sweeps)

    def _under(self, **rules: Any) -> Mdp:
        return replace(self._world, rules=self._world.rules.changed(**rules)).to_mdp()

    def _solved(self, mdp: Mdp) -> Exact:
        if self._policy is None:
            return solve(mdp, self._progress)
        policy = np.where(self._mdp.playing[:, None], self._policy, uniform(mdp))
        return evaluate(mdp, policy, self._progress)

    def _exploring(self, fit: "_Fit", greedy: Floats | None) -> Iterator[Suspect]:
        mdp = self._mdp
        for epsilon in fit.best(partial(fit.errors(greedy), mdp.gamma), [0, 1]):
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
            yield _fitted(Mistake("epsilon-greedy", text, epsilon), exact)

    def _bootstrapping(self, values: Floats) -> Iterator[Suspect]:
        mdp = self._mdp
        mistake, last = named("terminal-bootstraps"), mdp.ends & mdp.by_outcome(mdp.playing)
        # It reads the terminal's own entry, or the next episode's start, or is paid forever.
        futures = [values[mdp.next_state], values[mdp.starts[:1]].sum()]
        futures += [mdp.reward / (1 - mdp.gamma)] if mdp.gamma < 1 else []
        for future in futures:
            extra = mdp.gamma * np.where(last & np.isfinite(future), future, 0)
            if extra.any():
                yield Suspect(mistake, self._solved(replace(mdp, reward=mdp.reward + extra)))
        if self._world.obeys("endless") and not self._world.rules.endless:
            yield Suspect(mistake, self._solved(self._under(endless=True)))


def _fitted(mistake: Mistake, exact: Exact) -> Suspect:
    decimals = f"{mistake.detail:g}".partition(".")[2]
    usual = re.fullmatch(r"\d?5?|9+[85]?|0+1", decimals)
    return Suspect(mistake, exact, len(decimals), fewest_errors=2, unusual=not usual)


class _Fit:
    """How far a table is from its own Bellman backup, which tells a number without solving."""

    def __init__(
        self, mdp: Mdp, table: UserTable, counted: Mask, room: float, progress: Progress
    ) -> None:
        self._mdp, self._is_q, self._room, self._progress = mdp, table.is_q, room, progress
        self._entries = np.full((mdp.states, *table.entries.shape[1:]), np.nan)
        sane = np.abs(table.entries) < 1e100
        self._entries[: len(table.entries)] = np.where(sane, table.entries, np.nan)
        playing = np.flatnonzero(counted.reshape(len(counted), -1).any(axis=1))
        self._states = playing[:: len(playing) // _SAMPLE + 1]
        pairs = (self._states[:, None] * mdp.actions + np.arange(mdp.actions)).ravel()
        self._onward = np.unique(mdp.next_state[mdp.outcomes_of(pairs)])

    def values(self, policy: Floats | None) -> Floats:
        """Return the value that the table gives each state."""
        if not self._is_q:
            return self._entries
        return self._weigher(self._entries, slice(None), policy)(0)

    def _weigher(self, q: Floats, states: Any, policy: Floats | None) -> Callable[[float], Floats]:
        """Return the function from epsilon to these states' values."""
        allowed = self._mdp.allowed[states]
        present = np.where(allowed, q, 0)
        if policy is None:
            greedy = np.where(allowed, q, -np.inf).max(axis=1)
        else:
            greedy = (present * policy[states]).sum(axis=1)
        total, count = present.sum(1), allowed.sum(1)
        return lambda epsilon: (1 - epsilon) * greedy + epsilon * total / count

    def errors(self, policy: Floats | None) -> Callable[[float, float], Floats]:
        """Return the function from gamma and epsilon to the errors. A fit calls it many times."""
        states, onward, values = self._states, self._onward, np.zeros(self._mdp.states)

        def looked_ahead(gamma: float, onward_values: Floats) -> Floats:
            self._progress(None)
            values[onward] = onward_values
            return lookahead(replace(self._mdp, gamma=gamma), values, states)

        if not self._is_q:
            weigher = lru_cache(1)(
                lambda gamma: self._weigher(
                    looked_ahead(gamma, self._entries[onward]), states, policy
                )
            )
            return lambda gamma, epsilon: weigher(gamma)(epsilon) - self._entries[states]
        weighed = self._weigher(self._entries[onward], onward, policy)
        # Sorted, so that the order of the actions may be wrong as well.
        own = np.sort(np.where(self._mdp.allowed[states], self._entries[states], np.nan))
        lacking = np.isnan(own)

        def errors(gamma: float, epsilon: float) -> Floats:
            q = np.sort(looked_ahead(gamma, weighed(epsilon)))
            found: Floats = q - own
            found[np.nonzero(np.isnan(q) != lacking)[0]] = np.nan
            return found

        return errors

    def best(self, errors: Callable[[float], Floats], apart_from: list[float]) -> list[float]:
        """Return numbers from 0 to 1 that fit and that someone may have typed, roundest first."""
        from scipy.optimize import minimize_scalar

        def residual(number: float) -> float:
            return float(np.nansum(errors(number) ** 2))

        rough = min(np.linspace(0, 1, 11).tolist(), key=residual)
        bounds = max(rough - 0.1, 0), min(rough + 0.1, 1)
        found = float(minimize_scalar(residual, bounds=bounds, options={"xatol": 1e-8}).x)
        places = (1, 2, 3, 4) if found > 0.999 else (1, 2, 3)
        rounded = dict.fromkeys(round(found, digits) for digits in places)
        # A backup of entries that are each within the room lies within twice that of them.
        near = (each for each in rounded if largest(errors(each)) <= 2 * self._room)
        return [each for each in near if each not in apart_from and abs(each - found) < 0.02]
