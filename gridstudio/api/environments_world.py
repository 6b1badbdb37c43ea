"""A world as a Gymnasium environment."""

import io
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

import gymnasium
import numpy as np

from gridstudio.api.arguments import WorldLike, to_compiled_world
from gridstudio.api.environments_observations import Observations
from gridstudio.api.results import require_world
from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.limits import check_states
from gridstudio.core.text import tr
from gridstudio.engine.parts.acting import STEP_CAP, Acting, default_cap
from gridstudio.mdp.model import Mdp
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.renumbering import renumbering
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.world.edits import apply_edit
from gridstudio.world.grid import Scheduled

Outcome = tuple[float, int, float, bool]
_MOST_LISTED = 100_000  # outcomes


def _span(mdp: Mdp, state: int, action: int) -> range:
    """An action that a state lacks stands for its first one, which leaves the optimum as it is."""
    return mdp.outcomes(state, action) or mdp.outcomes(state, int(mdp.allowed[state].argmax()))


def _outcomes(mdp: Mdp, state: int, action: int) -> list[Outcome]:
    if state >= mdp.states:
        return [(1.0, state, 0.0, True)]  # it exists only at another stage of the schedule
    span = _span(mdp, state, action)
    columns = mdp.probability, mdp.next_state, mdp.reward, mdp.ends
    return list(zip(*(column[span.start : span.stop].tolist() for column in columns), strict=True))


class LazyTable(Mapping[int, dict[int, list[Outcome]]]):
    """The table `P`, made a state at a time, since a large world's would fill the memory."""

    def __init__(self, mdp: Mdp, states: int) -> None:
        self._mdp, self._states = mdp, states

    def __getitem__(self, state: int) -> dict[int, list[Outcome]]:
        if not (isinstance(state, int | np.integer) and 0 <= state < len(self)):
            raise KeyError(state)
        return {a: _outcomes(self._mdp, int(state), a) for a in range(self._mdp.actions)}

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return self._states


def _most_states(compiled: CompiledWorld, schedule: deque[Scheduled]) -> int:
    """Return the most states that the world has at any time: a new flower doubles them."""
    world, most = compiled.world.copy(), compiled.mdp.states
    for edit in schedule:
        apply_edit(world, edit.paint)
        most = max(most, world.space.size)
    check_states(most)
    return most


class WorldEnv(gymnasium.Env[Any, int]):
    """A state's id is row x cols + col, while nothing is picked up. `s` is the agent's.

    Scheduled edits happen by the steps of all episodes together. `P` is that of the next step,
    and holds the mean of a noisy reward.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        world: WorldLike,
        render_mode: str | None = None,
        step_cap: int = 0,
        observation: str = "state",
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(tr("render_mode must be 'rgb_array' or None."))
        compiled, self.render_mode = to_compiled_world(world)[0], render_mode
        self._asked_cap = STEP_CAP.parse_int(step_cap)
        self._schedule = deque(compiled.world.scheduled_edits())
        if compiled.world.has_map:
            self.shape = compiled.space.shape
        self.gamma, self._states = compiled.mdp.gamma, _most_states(compiled, self._schedule)
        self._observations = Observations(observation, compiled.mdp, self._states)
        self.observation_space = self._observations.space
        self.action_space = gymnasium.spaces.Discrete(compiled.mdp.actions)  # type: ignore[assignment]
        self.s: int | None = None
        self._steps = self._all_steps = 0
        self._enter(compiled)
        self._make_scheduled_edits()

    def _enter(self, compiled: CompiledWorld) -> None:
        mdp = compiled.mdp
        Acting.check(mdp)
        self.compiled, self.mdp, self.step_cap = compiled, mdp, self._asked_cap or default_cap(mdp)
        table = LazyTable(mdp, self._states)
        listed = max(len(mdp.reward), self._states * mdp.actions) <= _MOST_LISTED
        self.P = dict(table) if listed else table
        weights = np.bincount(mdp.starts, mdp.start_probabilities, minlength=self._states)
        self.initial_state_distrib = weights / weights.sum()

    def _make_scheduled_edits(self) -> bool:
        """Make the edits that are due, and return whether they cut the episode short."""
        cut = False
        while self._schedule and self._schedule[0].step <= self._all_steps:
            before, world = self.compiled, self.compiled.world.copy()
            apply_edit(world, self._schedule[0].paint)
            self._enter(CompiledWorld(world, world.to_mdp()))
            self._schedule.popleft()
            moved = renumbering(before.world, before.mdp, world, self.mdp, (0, 0))
            cut = cut or moved is not None or not self.mdp.playing[self.s or 0]
        return cut

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        starts, probabilities = self.mdp.starts, self.mdp.start_probabilities
        self.s, self._steps = int(self.np_random.choice(starts, p=probabilities)), 0
        return self._observations.of(self.s), self._info(self.s, 1.0)

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self.s is None:
            raise gymnasium.error.ResetNeeded(tr("Call reset before step."))
        if not (type(action) is int and 0 <= action < self.mdp.actions) and (
            action not in self.action_space
        ):
            raise InputError(
                tr(
                    "An action is a whole number from 0 to {most}, not {action!r}.",
                    most=self.mdp.actions - 1,
                    action=action,
                )
            )
        lazy = isinstance(self.P, LazyTable)
        outcomes = _outcomes(self.mdp, self.s, int(action)) if lazy else self.P[self.s][int(action)]
        left, index = self.np_random.random(), 0
        while index < len(outcomes) - 1 and (left := left - outcomes[index][0]) >= 0:
            index += 1
        before, (probability, self.s, reward, ended) = self.s, outcomes[index]
        if self.mdp.reward_sd is not None and before < self.mdp.states:
            outcome = _span(self.mdp, before, int(action))[index]
            reward = self.mdp.sample_reward(outcome, self.np_random)
        self._steps += 1
        self._all_steps += 1
        info, capped = self._info(self.s, probability), self._steps >= self.step_cap
        cut = self._make_scheduled_edits()
        return self._observations.of(self.s), reward, ended, not ended and (capped or cut), info

    def _info(self, state: int, probability: float) -> dict[str, Any]:
        return {
            "prob": probability,
            "action_mask": self.mdp.allowed[state % self.mdp.states].astype(np.int8),
        }

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        from PIL import Image

        from gridstudio.drawing.export.figure import Panel
        from gridstudio.drawing.export.film import frame_of
        from gridstudio.drawing.export.offscreen import with_qt
        from gridstudio.drawing.scene import PaneKind

        panel = Panel(PaneKind.WORLD, require_world(self.compiled), self._snapshot())
        pixels: Array = np.array(Image.open(io.BytesIO(with_qt(frame_of, panel))))
        return pixels

    def _snapshot(self) -> Snapshot:
        space, region = self.compiled.space, None
        # An edit may have taken away the layer of flowers that the last episode ended in.
        agent = None if self.s is None else self.s % self.mdp.states
        shape: tuple[int, ...] = (self.mdp.states,)
        if self.compiled.world.has_map:
            # The world pane reads no table, so one cell of it will do.
            shape, region = (1, 1), Region(0, 0, 1, 1, layer=space.layer_of(agent or 0))
        nothing = np.zeros(shape), np.zeros((*shape, self.mdp.actions)), np.zeros(shape, bool)
        return Snapshot(region, Tables(*nothing), agent=agent)
