"""A world as a Gymnasium environment."""

import io
from collections.abc import Iterator, Mapping
from typing import Any

import gymnasium
import numpy as np

from gridstudio.algorithms.engine.memory import Layout, Memory
from gridstudio.algorithms.parts.acting import ACTING
from gridstudio.api.arguments import WorldLike, to_stage
from gridstudio.api.results import require_world
from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import parse_all
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.world.grid import GridWorld

Outcome = tuple[float, int, float, bool]
_MOST_LISTED = 100_000  # outcomes


def _outcomes(mdp: Mdp, state: int, action: int) -> list[Outcome]:
    """An action that a state lacks stands for its first one, which leaves the optimum as it is."""
    span = mdp.outcomes(state, action) or mdp.outcomes(state, int(mdp.allowed[state].argmax()))
    columns = mdp.probability, mdp.next_state, mdp.reward, mdp.ends
    return list(zip(*(column[span.start : span.stop].tolist() for column in columns), strict=True))


class LazyTable(Mapping[int, dict[int, list[Outcome]]]):
    """`P`, made a state at a time: as dicts, that of a large world would fill the memory."""

    def __init__(self, mdp: Mdp) -> None:
        self._mdp = mdp

    def __getitem__(self, state: int) -> dict[int, list[Outcome]]:
        if not (isinstance(state, int | np.integer) and 0 <= state < len(self)):
            raise KeyError(state)
        return {a: _outcomes(self._mdp, int(state), a) for a in range(self._mdp.actions)}

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return self._mdp.states


def _step_cap(mdp: Mdp, asked: int) -> int:
    """That of our own learners."""
    tables = {table.name: table for table in ACTING.tables}
    memory = Memory(Layout({**ACTING.settings, "step_cap": 0}, {}, tables))
    memory.step_cap = parse_all(ACTING.parameters, {"step_cap": asked}, "make_env")["step_cap"]
    ACTING.configure(memory, mdp)
    return int(memory.cap)


class WorldEnv(gymnasium.Env[int, int]):
    """An observation is a state's id: row x cols + col, while no flower is picked."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, world: WorldLike, render_mode: str | None = None, step_cap: int = 0) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(tr("render_mode must be 'rgb_array' or None."))
        self.stage, self.render_mode = to_stage(world)[0], render_mode
        self.mdp = mdp = self.stage.mdp
        ACTING.check(mdp)
        self.gamma, self.step_cap = mdp.gamma, _step_cap(mdp, step_cap)
        self.observation_space = gymnasium.spaces.Discrete(mdp.states)  # type: ignore[assignment]
        self.action_space = gymnasium.spaces.Discrete(mdp.actions)  # type: ignore[assignment]
        table = LazyTable(mdp)
        self.P = dict(table) if len(mdp.reward) <= _MOST_LISTED else table
        self.initial_state_distrib = np.bincount(mdp.starts, minlength=mdp.states) / len(mdp.starts)
        self.s: int | None = None
        self._steps = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        starts = self.mdp.starts
        self.s, self._steps = int(starts[self.np_random.integers(len(starts))]), 0
        return self.s, self._info(self.s, 1.0)

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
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
        probability, self.s, reward, ended = outcomes[index]
        self._steps += 1
        truncated = not ended and self._steps >= self.step_cap
        return self.s, reward, ended, truncated, self._info(self.s, probability)

    def _info(self, state: int, probability: float) -> dict[str, Any]:
        return {"prob": probability, "action_mask": self.mdp.allowed[state].astype(np.int8)}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        from PIL import Image

        from gridstudio.drawing.figure import Panel
        from gridstudio.drawing.film import frame_of
        from gridstudio.drawing.offscreen import with_qt
        from gridstudio.drawing.scene import PaneKind

        panel = Panel(PaneKind.WORLD, require_world(self.stage), self._snapshot())
        pixels: Array = np.array(Image.open(io.BytesIO(with_qt(frame_of, panel))))
        return pixels

    def _snapshot(self) -> Snapshot:
        world, region = self.stage.world, None
        shape: tuple[int, ...] = (self.mdp.states,)
        if isinstance(world, GridWorld):
            # The world pane reads no table, so one cell of it will do.
            shape, region = (1, 1), Region(0, 0, 1, 1, layer=world.locate(self.s or 0)[2])
        nothing = np.zeros(shape), np.zeros((*shape, self.mdp.actions)), np.zeros(shape, bool)
        return Snapshot(region, Tables(*nothing), agent=self.s)
