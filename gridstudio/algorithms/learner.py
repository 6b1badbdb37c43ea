"""An algorithm at work on an MDP: its memory, and how that follows a change."""

import ctypes
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Renumbering, as_number
from gridstudio.algorithms.engine.memory import Memory, Number, Table
from gridstudio.algorithms.equations import Assumption, Line
from gridstudio.algorithms.parts.chance import seeded
from gridstudio.algorithms.parts.core import HALTED, Stop, may_go_on
from gridstudio.algorithms.parts.tables import start_entries
from gridstudio.core.arrays import Array, Ints
from gridstudio.core.parameters import Value
from gridstudio.mdp.model import Mdp

Parameters = Mapping[str, Value]


class Explained(NamedTuple):
    """An update: the entry that it was about, its equations, and the actions that it assumed."""

    state: int
    action: int
    lines: list[Line]
    assumptions: list[Assumption]


class Learner:
    """`parameters` must come from `Algorithm.settle`, and `mdp` must have passed `check`."""

    def __init__(self, algorithm: Algorithm, mdp: Mdp, parameters: Parameters, seed: int) -> None:
        self.algorithm = algorithm
        self.memory = Memory(algorithm.layout)
        self._kernel: Callable[[int], None] | None = None
        # The last update's tick and explanation, worked out before its parameters changed.
        self._explained: tuple[int, Explained] | None = None
        self.memory.rng = seeded(seed)
        self._configure(mdp, parameters)
        for name in self._learned:
            self.memory.tables[name].fill(np.nan)
            start_entries(self.memory, mdp, name)
        self._adapt()

    @property
    def _learned(self) -> list[str]:
        return [name for name, table in self.algorithm.layout.tables.items() if table.learned]

    def compile(self) -> Callable[[int], None]:
        if self.algorithm.foreign:
            return self._interpret
        if self._kernel is None:
            from gridstudio.algorithms.kernels import kernel_for

            self._kernel = kernel_for(self.algorithm, self.memory)
        return self._kernel

    def _interpret(self, address: int) -> None:
        with np.errstate(over="ignore"):  # the random generator wraps round on purpose
            while may_go_on(self.memory):
                self.memory.ticks += 1
                self.algorithm.tick(self.memory)

    def advance(self, ticks: int, steps: int, episodes: int) -> int:
        """Work until one of these totals is reached. Returns what a watcher noticed."""
        run = self.memory
        run.tick_limit, run.step_limit, run.episode_limit = ticks, steps, episodes
        while True:
            self.compile()(ctypes.addressof(run.block))
            stop = run.stop
            if stop & Stop.FULL:
                for part in self.algorithm.parts:
                    part.grow(run)
            run.stop &= HALTED
            if stop != Stop.FULL:
                return int(stop & ~(HALTED | Stop.FULL))

    def last_update(self) -> Explained | None:
        """The update that the last tick made, if any, with the numbers that it was made with."""
        run, algorithm = self.memory, self.algorithm
        if 0 < run.updated_at == run.ticks:
            entry = run.updated_state, run.updated_action
            return Explained(*entry, algorithm.explain(run), algorithm.assumptions(run))
        return self._explained[1] if self._explained and self._explained[0] == run.ticks else None

    def dictate(self, script: Ints, steered: bool) -> None:
        """Set the moves to come: see `parts.acting`. The caller vouches for each of them."""
        self.memory.script_length, self.memory.steered = len(script), steered
        self.memory.script = script
        self._kernel = None

    def change(self, mdp: Mdp, parameters: Parameters, renumbering: Renumbering | None) -> None:
        """Go on in a changed world, or with other parameters, keeping what was learned."""
        run = self.memory
        update = None if renumbering else self.last_update()
        self._explained = (run.ticks, update) if update else None
        stranded = (
            self.algorithm.moves
            and not run.over
            and not (renumbering or mdp.playing[run.next_state])
        )
        if renumbering or stranded:
            for part in self.algorithm.parts:
                part.abandon(run)
        if self.algorithm.moves and mdp is not self.mdp:
            run.moved_at, run.trail_from = 0, run.steps
        run.updated_at = 0
        before = dict(run.tables)
        self._configure(mdp, parameters)
        if renumbering:
            self._renumber(before, renumbering)
        self._adapt()

    def restore(
        self,
        mdp: Mdp,
        parameters: Parameters,
        numbers: Mapping[str, Number],
        tables: Mapping[str, Array],
    ) -> None:
        """Go back to what `memory.save` gave, on this MDP with these parameters."""
        self._explained = None
        for name in self.algorithm.layout.numbers:
            setattr(self.memory, name, numbers[name])
        self._configure(mdp, parameters, fit=False)
        self.memory.restore_tables(tables)
        self.memory.fit_tables()

    def _configure(self, mdp: Mdp, parameters: Parameters, fit: bool = True) -> None:
        self.mdp, self.parameters, self._kernel = mdp, parameters, None
        for parameter in self.algorithm.parameters:
            setattr(
                self.memory, parameter.identifier, as_number(parameter, parameters[parameter.name])
            )
        for part in self.algorithm.parts:
            part.configure(self.memory, mdp)
        if fit:
            self.memory.fit_tables()

    def _adapt(self) -> None:
        for part in self.algorithm.parts:
            part.adapt(self.memory, self.mdp)

    def _renumber(self, before: Mapping[str, Array], renumbering: Renumbering) -> None:
        for name, table in self.algorithm.layout.tables.items():
            by_state = table.axes[0] == "states" or table.by_pair
            if by_state and not table.given and not table.used:
                setattr(self.memory, name, self._moved(table, before[name], renumbering))
        for name in self._learned:
            start_entries(self.memory, self.mdp, name)
        for part in self.algorithm.parts:
            part.renumber(self.memory, renumbering)

    def _moved(self, table: Table, old: Array, renumbering: Renumbering) -> Array:
        shape = self.memory.shape_of(table)
        new = np.full(shape, np.nan if table.learned else 0, table.dtype)
        by_action = table.by_pair or table.axes[1:] not in ((), (1,))
        before = len(renumbering.states), len(renumbering.actions) if by_action else 1
        after = self.mdp.states, self.mdp.actions if by_action else 1
        renumbering.carry(old.reshape(*before, -1), new.reshape(*after, -1), by_action)
        return new
