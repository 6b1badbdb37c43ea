"""What advice needs to know of a run, copied so that the run may go on meanwhile."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.errors import LimitError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.representation import Representation
from gridstudio.engine.parts.core import KEPT_EPISODES
from gridstudio.mdp.model import Mdp
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.events import EditWorld, SetParameters
from gridstudio.runs.live.live_runs import drawing_of
from gridstudio.runs.run import Checkpoint, Run, RunConfig
from gridstudio.studies.advice.standing import MOST_STATES, Reading
from gridstudio.world.edits import SetRules, World

_RECENT_EPISODES = 100
_CLEARLY = 0.15


class MidRunChange(NamedTuple):
    """A change that the user made after the run had begun to learn."""

    step: int
    of: Literal["gamma", "world", "settings"]


@dataclass(frozen=True, eq=False)
class Observation:
    compiled: CompiledWorld  # as it is now
    drawing: World  # without the edits that it has made by itself
    algorithm: Algorithm
    config: RunConfig
    seed: int
    steps: int
    episodes: int
    stop: int  # the bits of `Stop`
    problem: str  # the mistake of a user's rule
    interpreted: bool
    reading: Reading
    checkpoint: Checkpoint | None  # a user's class has none
    # These are of an algorithm that moves.
    visits: Ints  # by state and action
    cap: int = 0
    cut_episodes: int = 0
    recent_episodes: int = 0
    recent_cuts: int = 0
    total_reward: float = 0.0
    improving: bool = False  # whether its episodes have lately got clearly better
    changed: MidRunChange | None = None  # the latest

    @classmethod
    def of(cls, run: Run) -> "Observation":
        """Raises LimitError if the world is too large for advice."""
        check_size(run.mdp)
        learner, driver = run.learner, run.driver
        common = (
            *(run.compiled, drawing_of(run), run.algorithm, run.config),
            *(run.seed, run.steps, run.episodes, learner.stop),
            str(driver.mistake or ""),
            bool(run.algorithm.interpreted or driver.obstacle),
            Reading.of(run),
            None if run.algorithm.is_agent else run.checkpoint(),
        )
        if not run.algorithm.moves:
            return cls(*common, np.zeros(run.mdp.allowed.shape, int))
        agent, recent, cuts = run.agent, run.episodes, run.agent.cut_episodes
        if run.ring_intact:
            recent = min((run.episodes + 1) // 2, _RECENT_EPISODES)
            latest = np.arange(run.episodes - recent, run.episodes) % KEPT_EPISODES
            cuts = int(learner.episode_cuts[latest].sum())
        reward = float(learner.curve[:, 0].sum()) + (0 if agent.over else agent.episode_return)
        counts = agent.cap, agent.cut_episodes, recent, cuts
        history = reward, _is_improving(run), _latest_change(run)
        return cls(*common, agent.visits.copy(), *counts, *history)

    @property
    def mdp(self) -> Mdp:
        return self.compiled.mdp

    @property
    def representation(self) -> Representation:
        return self.algorithm.representation(self.config.parameters)

    @cached_property
    def origin(self) -> CompiledWorld:
        """The world that a new run would begin in."""
        unchanged = self.drawing is self.compiled.world
        return self.compiled if unchanged else CompiledWorld.of(self.drawing)

    def number(self, name: str) -> float:
        """Return a parameter that is a number, or 0 if there is none that matters."""
        values = self.config.parameters
        matters = any(p.name == name and p.matters(values) for p in self.algorithm.parameters)
        value = values.get(name)
        return float(value) if matters and isinstance(value, int | float) else 0.0

    def resumed(self, progress: Progress) -> Run:
        """Return a copy of the run. That of a user's class begins again, with the same seed."""
        config, world = self.config, self.compiled if self.checkpoint else self.origin
        run = Run(
            world, self.algorithm, config.parameters, self.seed, config.policy_table, progress
        )
        if self.checkpoint:
            run.restore(self.checkpoint, progress)
        return run


def _is_improving(run: Run) -> bool:
    """Return whether episodes earn more, or reach the same sooner, than at half the steps."""
    curve = views.curve(run)
    made = np.cumsum(curve.steps) / max(curve.steps.sum(), 1)
    earlier, later = (made > 0.25) & (made <= 0.5), made > 0.75
    if not run.algorithm.controls or min(earlier.sum(), later.sum()) < 2:
        return False
    before, now = curve.returns[earlier].mean(), curve.returns[later].mean()
    sooner = curve.steps[later].mean() < (1 - _CLEARLY) * curve.steps[earlier].mean()
    return bool(now > before + _CLEARLY * abs(before) or (sooner and now >= before > 0))


def _latest_change(run: Run) -> MidRunChange | None:
    """Return the latest change of the world, or failing that of the learner's settings."""
    gamma, of_world, of_settings = run.origin.world.rules.gamma, None, None
    for _, step, change in run.events[: run.config.events_done]:
        if isinstance(change, EditWorld):
            gammas = [gamma, *(e.rules.gamma for e in change.edits if isinstance(e, SetRules))]
            if step:
                of_world = MidRunChange(step, "world" if gammas[-1] == gamma else "gamma")
            gamma = gammas[-1]
        elif isinstance(change, SetParameters) and step:
            of_settings = MidRunChange(step, "settings")
    return of_world or of_settings


def check_size(mdp: Mdp) -> None:
    if mdp.states > MOST_STATES:
        raise LimitError(
            tr(
                "The world has {count:,} states; advice is for worlds of up to {limit:,}. Try a "
                "smaller one of the same kind, or compare settings in an experiment.",
                count=mdp.states,
                limit=MOST_STATES,
            )
        )
