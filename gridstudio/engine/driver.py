"""The one loop that drives a learner, and how a learner follows a change."""

import math
import time
from collections.abc import Mapping
from functools import partial

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.compiler import compiles_first
from gridstudio.core.parameters import Value
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.watchdog import call_watched, stop_if_asked
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.compiling.requests import Kernel, KernelCompilation, Obstacle, compilation_of
from gridstudio.engine.explaining.lines import Update
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.core import HALTED, Stop, may_go_on
from gridstudio.engine.parts.given_start import start_from_tables
from gridstudio.engine.parts.random_numbers import seeded
from gridstudio.engine.parts.tables import start_entries
from gridstudio.engine.renumbering import Renumbering
from gridstudio.engine.rules.mistakes import RuleError, find_mistake, run_guarded
from gridstudio.engine.state import Scalar, Table, as_number
from gridstudio.mdp.model import Mdp

Parameters = Mapping[str, Value]
_FULL, _HALTED = Stop.FULL.value, int(HALTED)
_FAULT = Stop.FAILED | Stop.OVERFLOW
INTERPRETED_TICK_SECONDS = 2e-5  # roughly
_LOOK_UP_SECONDS = 0.02  # how often an interpreting driver looks for its kernel


class Driver:
    """Runs an algorithm on an MDP that has passed its `check`, with parameters from `resolve`.

    Our own algorithms are interpreted until their kernel is worth having, and is ready. That
    changes no bit. A user's code may round differently as Python, so it waits for its kernel.
    """

    def __init__(self, algorithm: Algorithm, mdp: Mdp, parameters: Parameters, seed: int) -> None:
        self.algorithm = algorithm.represented(parameters)
        self.learner = self.algorithm.state.create()
        # If so, it asks for the kernel at once, and even a user's rule does not wait for it.
        self.hurried = False
        # Why a user's rule has stopped, and why it is interpreted for good.
        self.mistake: RuleError | None = None
        self.obstacle: Obstacle | None = None
        self._address = self.learner.address
        self._kernel: Kernel | None = None
        self._coming: KernelCompilation | None = None
        # The last update and its tick, explained before its parameters changed.
        self._explained: tuple[int, Update] | None = None
        self.learner.rng = seeded(seed)
        self._configure(mdp, parameters)
        for name, declared in self.learner.declared_tables.items():
            if declared.learned or declared.start:
                getattr(self.learner, name).fill(_new_entry(declared))
        self._start_new_entries()
        start_from_tables(self.learner, mdp, parameters)
        self.learner.start(mdp)
        self.learner.adapt(mdp)

    @property
    def awaits_kernel(self) -> bool:
        """Whether it interprets only until its kernel comes."""
        return not (self._kernel or self.obstacle or self.algorithm.interpreted)

    @property
    def is_compiled(self) -> bool:
        return self._kernel is not None

    def get_ready(self, ticks_ahead: float, progress: Progress = no_progress) -> bool:
        """Get the kernel if it is needed, or pays for about so many ticks, and is quick to get.

        Returns False if ticks are to be interpreted in the meantime.
        """
        if not self._lacks_kernel():
            return True
        if not self.algorithm.interprets_exactly:
            return self.compile(progress)
        coming = self._compilation()
        if self.hurried:
            coming.start()
        elif coming.start_if_it_pays(ticks_ahead * INTERPRETED_TICK_SECONDS) and coming.is_on_disk:
            coming.result(progress)
        if coming.done or compiles_first():
            self._take_kernel(progress)
        return self._kernel is not None

    def compile(self, progress: Progress = no_progress) -> bool:
        """Wait for the kernel of today's settings. Returns False if, `hurried`, it is not ready."""
        if not self._lacks_kernel():
            return True
        must_wait = not self.hurried or (self.mistake and self.mistake.may_be_pythons)
        if not self._compilation().start().done() and not must_wait:
            return False
        self._take_kernel(progress)
        return True

    def prepare(self) -> None:
        """Wait until the kernel is compiled, on a thread that need not be the one that drives."""
        if not self.algorithm.interpreted:
            compilation_of(self.algorithm, self.learner).result(is_idle=False)

    def _lacks_kernel(self) -> bool:
        self.algorithm.check_runnable()
        return self.awaits_kernel

    def _compilation(self) -> KernelCompilation:
        self._coming = self._coming or compilation_of(self.algorithm, self.learner)
        return self._coming

    def _take_kernel(self, progress: Progress) -> None:
        if isinstance(result := self._compilation().result(progress), Obstacle):
            self.obstacle = result
        else:
            self._kernel = result

    def advance(
        self, ticks: int, steps: int, episodes: int, progress: Progress = no_progress
    ) -> int:
        """Work until one of these totals is reached. Returns the breakpoints' bits of `Stop`.

        `progress` is called only to cancel a wait for the kernel, or a user's code that hangs.
        """
        learner = self.learner
        learner.tick_limit, learner.step_limit, learner.episode_limit = ticks, steps, episodes
        while True:
            # Whoever hurries a user's rule decides when the kernel takes over.
            if not self._kernel and (self.algorithm.interprets_exactly or not self.hurried):
                self.get_ready(0, progress)
            if self._kernel:
                self._kernel(self._address, 1)
            elif not self._interpret(progress):
                continue
            if not (stop := learner.stop):
                return 0
            if stop & _FAULT and learner.runs_users_rule and not (self.mistake or learner.diverged):
                self.mistake = find_mistake(learner)
            if stop & _FULL:
                learner.grow()
            learner.stop &= _HALTED
            if stop != _FULL:
                return stop & ~(_HALTED | _FULL)

    def advance_copies(self, blocks: Array) -> None:
        """Have the kernel tick copies of the learner's block, each until its limits or a `stop`."""
        assert self._kernel
        self._kernel(blocks.ctypes.data, len(blocks))

    def _interpret(self, progress: Progress) -> bool:
        """Tick in Python. Returns False if it broke off, to see whether the kernel has come."""
        if self.algorithm.is_users_rule:
            self.mistake = self.mistake or run_guarded(self._tick_on, self.learner, progress)
        elif self.algorithm.is_agent:
            call_watched(partial(self.algorithm.tick, self.learner), progress)
        else:
            began = time.perf_counter()
            self._tick_on(began + _LOOK_UP_SECONDS)
            if self._coming:
                self._coming.note_interpreted(time.perf_counter() - began)
            return not may_go_on(self.learner)
        return True

    def _tick_on(self, deadline: float = math.inf) -> None:
        learner, tick = self.learner, self.algorithm.tick
        with np.errstate(all="ignore"):  # as in a kernel; and the generator wraps round on purpose
            while may_go_on(learner) and time.perf_counter() < deadline:
                stop_if_asked()
                learner.ticks += 1
                tick(learner)

    def last_update(self) -> Update | None:
        """Return the update that the last tick made, if any, with the numbers that it used."""
        learner = self.learner
        if not 0 < learner.updated_at == learner.ticks or learner.stop & Stop.FAILED:
            kept = self._explained
            return kept[1] if kept and kept[0] == learner.ticks else None
        from gridstudio.engine.explaining.tracing import explain_update

        lines = explain_update(self.algorithm.equation, learner)
        assumed = learner.assumptions() if learner.has_usual_target(lines) else []
        return Update(learner.updated_state, learner.updated_action, lines, assumed)

    def dictate(self, script: Ints, steered: bool, rewards: Floats | None = None) -> None:
        """Set the moves to come: see `Acting.script`. The caller vouches for each of them."""
        assert isinstance(self.learner, Acting)
        self.learner.script_length, self.learner.steered = len(script), steered
        self.learner.script = script
        rewards = np.zeros(0) if rewards is None else rewards
        self.learner.scripted_rewards = len(rewards)
        self.learner.script_rewards = rewards
        self._kernel = self._coming = None

    def change(self, mdp: Mdp, parameters: Parameters, renumbering: Renumbering | None) -> None:
        """Go on in a changed world, or with other parameters, keeping what was learned."""
        learner = self.learner
        update = None if renumbering else self.last_update()
        self._explained = (learner.ticks, update) if update else None
        agent = learner if isinstance(learner, Acting) else None
        if renumbering or (agent and not agent.over and not mdp.playing[agent.next_state]):
            learner.abandon_episode()
        if agent and mdp is not self.mdp:
            agent.moved_at, agent.trail_from = 0, agent.steps
        learner.updated_at = learner.writes = 0
        if renumbering:
            learner.before_renumbering()
        before = learner.tables
        self._configure(mdp, parameters)
        if renumbering:
            self._renumber(before, renumbering)
        learner.adapt(mdp)

    def restore(
        self,
        mdp: Mdp,
        parameters: Parameters,
        numbers: Mapping[str, Scalar],
        tables: Mapping[str, Array],
    ) -> None:
        """Go back to what the learner's `save` gave, on this MDP with these parameters."""
        self._explained = self.mistake = None
        for name in self.learner.variables():
            setattr(self.learner, name, numbers[name])
        self._configure(mdp, parameters, fit=False)
        self.learner.restore_tables(tables)
        self.learner.fit_tables()

    def _configure(self, mdp: Mdp, parameters: Parameters, fit: bool = True) -> None:
        self.mdp, self._kernel, self._coming = mdp, None, None
        for declared in self.algorithm.parameters:
            field = self.algorithm.parameter_fields[declared.name]
            setattr(self.learner, field, as_number(declared, parameters[declared.name]))
        self.learner.read_parameters(self.algorithm.engines_parameters(parameters))
        self.learner.configure(mdp)
        if fit:
            self.learner.fit_tables()

    def _start_new_entries(self) -> None:
        for name, declared in self.learner.declared_tables.items():
            if declared.learned:
                start_entries(self.learner, self.mdp, name)

    def _renumber(self, before: Mapping[str, Array], renumbering: Renumbering) -> None:
        for name, declared in self.learner.declared_tables.items():
            by_state = declared.axes[0] == "states" or declared.by_pair
            if by_state and not declared.given and not declared.used:
                setattr(self.learner, name, self._moved(declared, before[name], renumbering))
        self._start_new_entries()
        self.learner.renumber(renumbering)

    def _moved(self, declared: Table, old: Array, renumbering: Renumbering) -> Array:
        new = np.full(self.learner.shape_of(declared), _new_entry(declared), declared.dtype)
        columns = declared.axes[1] if len(declared.axes) > 1 else 1
        # Counts of updates and of visits have columns by action only where the estimates have.
        by_action = declared.by_pair or columns == "actions"
        by_action |= isinstance(columns, str) and self.learner.by_action
        before = len(renumbering.states), len(renumbering.actions) if by_action else 1
        after = self.mdp.states, self.mdp.actions if by_action else 1
        renumbering.carry(old.reshape(*before, -1), new.reshape(*after, -1), by_action)
        return new


def _new_entry(declared: Table) -> float:
    """NaN marks an estimate that `start_entries` has yet to start."""
    return np.nan if declared.learned else declared.start or 0
