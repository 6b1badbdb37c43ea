"""Standing between a program and its environment, and noting every step."""

import math
from array import array
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import later, tr
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.watching.expectation import ProgramStep, Rates
from gridstudio.studies.watching.frames import ProgramFrame, ProgramStatus, WatchSubject, curve_of
from gridstudio.studies.watching.tables import ProgramTable
from gridstudio.studies.watching.update_check import UpdateCheck
from gridstudio.studies.watching.watched_world import WatchedWorld

_TRAIL = 40
_COMPARED = 3  # visits of each pair that are held against the table P
_NO_STEPS = later("No step was seen. Call step on what watch returns, not on its unwrapped.")
_AFTER_THE_END = later("The program took steps after an episode had ended, without calling reset.")
_OFF_THE_TABLE = later(
    "Some steps did not go or pay as the table P says, as when a wrapper changes rewards. The "
    "exact values are those of P."
)
_NO_REWARD = later(
    "No step earned a reward, so there was nothing to learn from. Explore more, or break ties "
    "between actions at random."
)
_NONE_CHECKED = later(
    "No update could be tested: the table changed only between episodes, or not at all."
)


class Screen(Protocol):
    """Whatever shows a watched program."""

    def after_update(self) -> None:
        """Called once for each step. It may keep the program waiting."""

    def finish(self, status: ProgramStatus) -> None: ...


class Watcher:
    """Passes on `step` and `reset`, and changes nothing that goes through them."""

    def __init__(
        self,
        env: Any,
        subject: WatchSubject,
        table: ProgramTable | None,
        rates: Rates | Callable[[int, int], Rates],
    ) -> None:
        self.env, self.subject, self.table = env, subject, table
        self.screen: Screen | None = None
        self.check: UpdateCheck | None = None
        if table and subject.expectation:
            self.check = UpdateCheck(table, subject.expectation, rates)
        self.steps, self.returns, self.lengths = 0, array("d"), array("q")
        self._checking = self.check  # until it has all the evidence that it wants
        self._rates = rates if callable(rates) else lambda state, action: rates
        self._constant_rates = rates if isinstance(rates, tuple) else None
        self._bare = getattr(env, "unwrapped", env)
        self._own_world = getattr(self._bare, "compiled", None)
        self._mdp = subject.world.compiled.mdp
        self._states, self._actions = len(self._bare.P), self._mdp.actions
        self._visits = array("q", [0]) * (self._states * self._actions)
        self._notes = dict[str, None]()
        # Where the agent stands; whether the environment's own `s` says so too; and the last step.
        self._state, self._follows_s = -1, True
        self._last: tuple[int, int, int, int, float, int, bool, bool, int] | None = None
        self._is_fresh, self._episode, self._began_at, self._total = True, 0, 0, 0.0
        self._trail = deque[int](maxlen=_TRAIL)
        self._shown_at = -1

    def step(self, action: Any) -> Any:
        try:
            chosen = int(action)
        except (TypeError, ValueError):
            chosen = -1
        if not 0 <= chosen < self._actions or (self._is_fresh and not self._begin_episode()):
            return self._refuse(action)
        state, check = self._state, self._checking
        if check and check.pending:
            check.settle(chosen)
            if check.is_complete:
                self._checking = check = None
        if self.screen:
            self._show()
        outcome = self.env.step(action)
        if len(outcome) == 5:
            onward, reward, ended, truncated, info = outcome
        else:
            onward, reward, ended, truncated, info = _from_old_gym(*outcome)
        if type(onward) is not int or not 0 <= onward < self._states:
            onward = self._state_of(onward)
        pair, reward = state * self._actions + chosen, float(reward)
        count = self._visits[pair] = self._visits[pair] + 1
        number = self.steps = self.steps + 1
        if ended is not False or truncated is not False:
            ended, truncated = bool(ended), bool(truncated)
        step = number, self._episode, state, chosen, reward, onward, ended, truncated, count
        self._last, self._state = step, onward
        self._total += reward
        if check:
            check.pending = step, info, self._constant_rates or self._rates(state, chosen)
        if count <= _COMPARED:
            self._compare_with_table(ProgramStep(*step))
        return outcome

    def reset(self, *arguments: Any, **options: Any) -> Any:
        self.end_episode()
        if self.screen and self.steps:
            self._show()
        outcome = self.env.reset(*arguments, **options)
        has_info = isinstance(outcome, tuple) and isinstance(outcome[-1], Mapping)
        state = outcome[0] if has_info else outcome
        if type(state) is not int or not 0 <= state < self._states:
            state = self._state_of(state)
        self._state, self._follows_s = state, getattr(self._bare, "s", None) == state
        return outcome

    def end_episode(self) -> None:
        """Count the episode in progress, if there is one, and test its last update."""
        if self._checking:
            self._checking.end_episode()
        if not self._is_fresh and self.steps > self._began_at:
            self.returns.append(self._total)
            self.lengths.append(self.steps - self._began_at)
        self._is_fresh = True

    def catch_up(self) -> None:
        """End the episode if the environment has said that it is over."""
        if self._last and not self._is_fresh and (self._last[6] or self._last[7]):
            self.end_episode()

    def _begin_episode(self) -> bool:
        """Return False if there is no telling where the agent stands."""
        # A program may place the agent itself, or may have called reset before watch.
        if self._follows_s and (placed := getattr(self._bare, "s", None)) is not None:
            self._state = self._state_of(placed)
        if self._state < 0:
            return False
        if self._checking:
            self._checking.begin_episode(self._state)
        elif self.table and not self.steps:
            self.table.read()  # one that cannot be read is refused now, not after all the work
        self._is_fresh, self._began_at, self._total = False, self.steps, 0.0
        self._episode += 1
        self._trail.clear()
        return True

    def _refuse(self, action: Any) -> Any:
        """Let the environment raise its own error, if it has one."""
        self.env.step(action)
        if self._state < 0:
            raise InputError(tr("Call reset before step."))
        raise InputError(
            tr(
                "An action is a whole number from 0 to {most}, not {action!r}.",
                most=self._actions - 1,
                action=action,
            )
        )

    def _state_of(self, observation: Any) -> int:
        """An observation that is no state's number, such as a one-hot vector, is passed over."""
        for each in (observation, getattr(self._bare, "s", None)):
            if isinstance(each, int | np.integer) and 0 <= each < self._states:
                return int(each)
        raise InputError(
            tr(
                "The observation {observation} is not the number of a state. Call watch on the "
                "environment first, and put the wrapper that changes observations around that.",
                observation=repr(observation)[:80],
            )
        )

    def _compare_with_table(self, step: ProgramStep) -> None:
        if step.state < self._mdp.states and self._mdp.terminal[step.state]:
            self._notes[_AFTER_THE_END] = None
        # A scheduled edit has by now replaced the table that our own environment went by.
        elif not self._own_world:
            outcomes = self._bare.P[step.state][step.action]
            if not any(
                onward == step.next_state and math.isclose(reward, step.reward, rel_tol=1e-6)
                for _, onward, reward, _ in outcomes
            ):
                self._notes[_OFF_THE_TABLE] = None

    def _show(self) -> None:
        if not self._trail or self._shown_at != self.steps:
            self._trail.append(self._state)
        if self._shown_at != self.steps and self.screen:
            self._shown_at = self.steps
            self.screen.after_update()

    def current_subject(self) -> WatchSubject:
        """Return the subject, in its world as any scheduled edits have left it."""
        if (now := getattr(self._bare, "compiled", None)) is not self._own_world and now:
            self._own_world, gamma = now, self._mdp.gamma
            world = WatchedWorld(with_gamma(now, gamma))
            same = now.mdp.states == self._mdp.states
            self._mdp, policy = world.compiled.mdp, self.subject.policy if same else None
            self.subject = replace(self.subject, world=world, policy=policy)
        return self.subject

    def entries(self) -> Floats | None:
        """Return a copy of the program's V or Q table by state, or None if it has none."""
        if not (self.table and (rows := self.table.read())):
            return None
        entries = rows.as_array()[: self._mdp.states]
        return entries if self.table.layout.by_action else entries[:, 0]

    def visits(self) -> Ints:
        return np.array(self._visits).reshape(-1, self._actions)[: self._mdp.states]

    def notes(self, at_end: bool) -> list[str]:
        """Return what the user should know, in English that is yet to be translated."""
        notes, check = list(self._notes), self.check
        if at_end and not self.steps:
            notes.append(_NO_STEPS)
        elif at_end and check and not check.checked and not check.is_accusing(at_end):
            notes.append(_NONE_CHECKED if self._total or any(self.returns) else _NO_REWARD)
        return notes

    def frame(self, status: ProgramStatus, with_evidence: bool) -> ProgramFrame:
        self.current_subject()
        check, at_end = self.check, status in (ProgramStatus.CLOSED, ProgramStatus.ENDED)
        trail = list(self._trail)
        if self._last and self._shown_at != self.steps:
            trail.append(self._last[5])
        return ProgramFrame(
            status,
            self.steps,
            len(self.returns),
            self.entries(),
            self.visits(),
            np.array(trail, int) % self._mdp.states,
            curve_of(np.array(self.returns), np.array(self.lengths)),
            self._last and ProgramStep(*self._last),
            check.last_seen() if check else None,
            check.checked if check else 0,
            bool(check and check.is_accusing(at_end)),
            self.notes(at_end),
            check.evidence(at_end) if check and with_evidence else None,
        )


def with_gamma(compiled: CompiledWorld, gamma: float) -> CompiledWorld:
    world = compiled.world.copy()
    world.rules = world.rules.changed(gamma=gamma)
    return CompiledWorld(world, replace(compiled.mdp, gamma=world.gamma))


def _from_old_gym(onward: Any, reward: Any, done: Any, info: Any = None) -> tuple[Any, ...]:
    truncated = isinstance(info, Mapping) and info.get("TimeLimit.truncated", False)
    return onward, reward, done and not truncated, truncated, info
