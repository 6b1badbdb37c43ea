"""What `solve` and `train` return. Whatever takes work is worked out when it is first read."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Family
from gridstudio.engine.parts.sweeping import Sweeper
from gridstudio.files.overwriting import Outputs, input_files
from gridstudio.files.safe import PathLike
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.policies import share_evenly
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import FOREVER, Run, Until
from gridstudio.runs.snapshot import Tables
from gridstudio.runs.solving import GivenPolicy, Verdict, judge, solve_exactly
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld
from gridstudio.world.table import TRANSITION, TableWorld

# Stands in for the world of a bare MDP, whose arrays are then by state.
NO_WORLD = TableWorld((), (), np.zeros(0, TRANSITION))


def require_world(compiled: CompiledWorld) -> World:
    if compiled.world is NO_WORLD:
        raise InputError(tr("A bare MDP has no cells or names. Give the world itself for this."))
    return compiled.world


def to_count(name: str, given: Any) -> int | None:
    if given is None:
        return None
    return int(Parameter(name, name, name, 0, low=0, high=FOREVER // 4).parse(given) or 0)


def _first_stage_remarks(world: World) -> list[str]:
    """Solving takes no steps, so it makes none of a world's scheduled edits."""
    if not isinstance(world, GridWorld) or not world.schedule:
        return []
    return [
        tr(
            "This world has scheduled edits. What is solved is its first stage, the world as "
            "drawn, before the edit at step {step:,}.",
            step=min(edit.step for edit in world.schedule),
        )
    ]


class Result(ABC):
    """A grid's arrays are (rows, cols, ...), with no flower picked; any other's are by state."""

    def __init__(self, notes: Iterable[str], progress: Progress) -> None:
        self._notes, self._progress = list(notes), progress
        self._inputs: tuple[Path, ...] = ()

    def read_from(self, *sources: Any, policy: Any = None) -> Self:
        """Remember the files among these arguments, so that it never writes over them."""
        self._inputs += input_files(*sources, policy=policy)
        return self

    @property
    @abstractmethod
    def compiled(self) -> CompiledWorld: ...

    @cached_property
    @abstractmethod
    def tables(self) -> Tables:
        """By state, in every flower layer."""

    @property
    @abstractmethod
    def converged(self) -> bool: ...

    @abstractmethod
    def export_by(self, outputs: Outputs, folder: PathLike) -> None:
        """As `export`, for a command that has its own inputs."""

    @abstractmethod
    def _source(self) -> Run | tuple[CompiledWorld, Exact]: ...

    @abstractmethod
    def _remarks(self) -> list[str]: ...

    @property
    def world(self) -> World:
        return require_world(self.compiled).copy()

    @property
    def values(self) -> Floats:
        """0 for a terminal; NaN for a wall or a cliff, and where no value is finite."""
        return self._arranged(self.tables.values)

    @property
    def q(self) -> Floats:
        return self._arranged(self.tables.q)

    @property
    def policy(self) -> Floats:
        """Each action's chance under the greedy policy. All 0 where the agent does not act."""
        return self._arranged(self.chances * self.compiled.mdp.playing[:, None])

    @cached_property
    def chances(self) -> Floats:
        """The greedy policy by state, with ties shared evenly."""
        return share_evenly(self.compiled.mdp, self.tables.best)

    @property
    def start_value(self) -> float | None:
        """The mean of `values` over the starts."""
        return self.compiled.mdp.mean_at_starts(self.tables.values)

    @cached_property
    def greedy_return(self) -> float | None:
        """The exact value of `policy` at the start."""
        return evaluate(self.compiled.mdp, self.chances, self._progress).start_value

    @property
    def optimal_value(self) -> float | None:
        return self.compiled.optimum(self._progress).start_value

    @cached_property
    def shortest_path(self) -> int | None:
        """The fewest steps from a start to a goal."""
        from gridstudio.mdp.reach import shortest_path

        return shortest_path(self.compiled.mdp, self._progress)

    @cached_property
    def warnings(self) -> list[str]:
        from gridstudio.world.notes import find_notes

        compiled, notes = self.compiled, []
        if compiled.world is not NO_WORLD:
            optimum = compiled.optimum(self._progress)
            notes = find_notes(compiled.world, compiled.mdp, optimum, self._progress)
        return [*self._notes, *(note.text for note in notes), *self._remarks()]

    def export(self, folder: PathLike, *, overwrite: bool = False) -> None:
        """Write values.csv, q.csv, policy.csv, episodes.csv and run.toml.

        Files that are not as an earlier export left them are replaced only with `overwrite`.
        """
        require_world(self.compiled)
        self.export_by(Outputs(self._inputs, overwrite), folder)

    def picture(
        self, path: PathLike, pane: str = "values", *, overwrite: bool = False, **options: Any
    ) -> None:
        """Save a pane as PNG, SVG or PDF."""
        from gridstudio.api.pictures import save_picture

        require_world(self.compiled)
        Outputs(self._inputs, overwrite).check_file(path, "picture")
        save_picture(self._source(), path, pane=pane, overwrite=overwrite, **options)

    def _repr_png_(self) -> bytes | None:
        from gridstudio.api.pictures import notebook_png

        return None if self.compiled.world is NO_WORLD else notebook_png(self._source())

    def _arranged(self, table: Array) -> Array:
        return self.compiled.world.arrange(table).copy()


class Solution(Result):
    """The exact optimum, or the exact values of a policy."""

    steps = episodes = sweeps = rounds = 0

    def __init__(
        self,
        compiled: CompiledWorld,
        policy: GivenPolicy | None = None,
        notes: Iterable[str] = (),
        progress: Progress = no_progress,
    ) -> None:
        super().__init__(notes, progress)
        self._compiled, self.given_policy = compiled, policy
        self.exact = solve_exactly(compiled, policy, progress)

    @property
    def compiled(self) -> CompiledWorld:
        return self._compiled

    @cached_property
    def tables(self) -> Tables:
        exact = self.exact
        return Tables(exact.values, exact.q, exact.mdp.playing, ties=exact.best)

    @property
    def values(self) -> Floats:
        return self._arranged(self.exact.values)

    @property
    def start_value(self) -> float | None:
        return self.exact.start_value

    @property
    def converged(self) -> bool:
        return self.exact.converged

    def export_by(self, outputs: Outputs, folder: PathLike) -> None:
        from gridstudio.files.runs.export import export_exact

        export_exact(self.compiled, self.exact, folder, self._progress, self.given_policy, outputs)
        self._notes += outputs.notes

    def _source(self) -> tuple[CompiledWorld, Exact]:
        return self.compiled, self.exact

    def _remarks(self) -> list[str]:
        remarks, exact = _first_stage_remarks(self.compiled.world), self.exact
        if self.given_policy and (unbounded := np.count_nonzero(exact.losing | exact.gaining)):
            remarks.append(
                tr(
                    "Under this policy an episode may never end. States with no finite value: "
                    "{count:,}.",
                    count=unbounded,
                )
            )
        if not exact.converged:
            remarks.append(
                tr("The values may be off by as much as {error:.2g}.", error=exact.error)
            )
        return remarks

    def __repr__(self) -> str:
        return f"<Solution: start_value={self.start_value}, converged={self.converged}>"


class Training(Result):
    """An algorithm's run, which can go on. `run` is the engine's own object."""

    def __init__(self, run: Run, notes: Iterable[str] = (), progress: Progress = no_progress):
        super().__init__(notes, progress)
        self.run = run
        self._furthest = run.steps

    @property
    def compiled(self) -> CompiledWorld:
        return self.run.compiled

    @cached_property
    def tables(self) -> Tables:
        return views.all_tables(self.run, self._progress)

    @property
    def parameters(self) -> dict[str, Value]:
        """Those that matter to this variant of the algorithm."""
        values = self.run.parameters
        return {p.name: values[p.name] for p in self.run.algorithm.parameters if p.matters(values)}

    @property
    def steps(self) -> int:
        """Moves in the world; for a sweeping planner, backups."""
        return self.run.steps

    @property
    def episodes(self) -> int:
        """Those that are over; for a sweeping planner, sweeps."""
        return self.run.episodes

    @property
    def returns(self) -> Floats:
        """Each episode's undiscounted return."""
        return self._by_episode() if self.run.algorithm.moves else np.zeros(0)

    @property
    def sweeps(self) -> int:
        return self.episodes if self.run.algorithm.sweeps else 0

    @property
    def changes(self) -> Floats:
        """Each sweep's largest change."""
        return self._by_episode() if self.sweeps else np.zeros(0)

    @property
    def rounds(self) -> int:
        """Of policy iteration."""
        learner = self.run.learner
        return (learner.improvement_rounds or 0) if isinstance(learner, Sweeper) else 0

    @property
    def converged(self) -> bool:
        """Whether sweeps settled on the exact values, or else whether the start's is exact."""
        return self._verdict.converged

    def advance(self, episodes: int | None = None, steps: int | None = None) -> Self:
        """Go on for so many more, whichever comes first."""
        if episodes is None and steps is None and self.run.algorithm.moves:
            raise InputError(tr("Say how long to train: give a number of episodes or of steps."))
        more_steps, more_episodes = to_count("steps", steps), to_count("episodes", episodes)
        self._forget_readings()
        self.run.advance(more_steps, episodes=more_episodes, progress=self._progress)
        return self

    def explain(self, digits: int = 6) -> str:
        """Return the last step in words, and its update with its numbers.

        Example:
            print(gridstudio.train("cliff-walking", "sarsa", steps=100).explain())
        """
        text = explain(self.run).as_text(to_count("digits", digits) or 1).strip()
        return text or tr("No update yet.")

    def rewind(self, to: int) -> Self:
        """Put the run back as it was after step `to`. Going on then repeats the same future.

        Parameters:
            to: a number of steps, from 0 to the most that the run has made.

        Example:
            run = gridstudio.train("cliff-walking", "sarsa", steps=1000)
            print(run.rewind(to=100).explain())
        """
        self._furthest = max(self._furthest, self.steps)
        wanted = Parameter("to", "to", "to", 0, low=0, high=self._furthest).parse(to)
        past = self.run.again(self._progress)
        past.run_until(Until(steps=int(wanted or 0)), self._progress)
        self._forget_readings()
        self.run = past
        return self

    def _forget_readings(self) -> None:
        for name in ("tables", "chances", "greedy_return", "shortest_path", "warnings", "_verdict"):
            vars(self).pop(name, None)

    def export_by(self, outputs: Outputs, folder: PathLike) -> None:
        from gridstudio.files.runs.export import export_run

        export_run(self.run, folder, self._progress, outputs)
        self._notes += outputs.notes

    def export_log(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write every step, as `replay` reads them."""
        from gridstudio.files.runs.step_log import export_log

        require_world(self.compiled)
        Outputs(self._inputs, overwrite).check_file(path, "log")
        export_log(self.run, path, self._progress)

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Keep the whole run in one file, for `open_run`."""
        from gridstudio.files.runs.run_file import save_run

        require_world(self.compiled)
        Outputs(self._inputs, overwrite).check_file(path, "run")
        save_run(self.run, path, self._progress)

    @cached_property
    def _verdict(self) -> Verdict:
        return judge(self.run, self.tables.values, self._progress)

    def _by_episode(self) -> Floats:
        blocks = [log.returns for log in views.episode_log(self.run, self._progress)]
        return np.concatenate([np.zeros(0), *blocks])

    def _source(self) -> Run:
        return self.run

    def _remarks(self) -> list[str]:
        run = self.run
        remarks = self._stage_remarks() if run.algorithm.family is Family.PLANNING else []
        if run.driver.obstacle:
            remarks.append(run.driver.obstacle.note)
        if run.algorithm.moves and run.agent.cut_episodes:
            remarks.append(
                tr(
                    "{cut:,} of {count:,} episodes were cut short (truncated) before they ended. "
                    "The step cap is {cap:,}.",
                    cut=run.agent.cut_episodes,
                    count=run.episodes,
                    cap=run.agent.cap,
                )
            )
        if run.algorithm.family is Family.PLANNING and self._verdict.remark:
            remarks.append(self._verdict.remark)
        elif run.algorithm.moves and run.algorithm.controls:
            remarks += self._greedy_remarks()
        return remarks

    def _stage_remarks(self) -> list[str]:
        run, world = self.run, self.compiled.world
        if not run.algorithm.moves:
            return _first_stage_remarks(world)
        if not isinstance(world, GridWorld) or not world.schedule:
            return []
        return [
            tr(
                "This world has scheduled edits. What is solved is its stage after {steps:,} "
                "steps, with {done:,} of the {count:,} edits made.",
                steps=run.steps,
                done=run.config.scheduled_done,
                count=len(world.schedule),
            )
        ]

    def _greedy_remarks(self) -> list[str]:
        from gridstudio.runs.route import greedy_route

        compiled = self.compiled
        route = greedy_route(compiled.world, compiled.mdp, self.tables.q)
        loop = route.states[route.loop_from] if route and route.loop_from is not None else None
        greedy, best = self.greedy_return, self.optimal_value
        # Going round for ever may be the best that there is.
        if best is None or (greedy is not None and (loop is None or np.isclose(greedy, best))):
            return []
        if loop is None:
            return [
                tr(
                    "The greedy policy may never end an episode, so its return has no finite "
                    "value. Train for longer, or with a smaller learning rate."
                )
            ]
        return [
            tr(
                "The greedy policy goes round in a loop at {state}, and never ends the episode. "
                "Train for longer, or with a smaller learning rate.",
                state=compiled.world.state_label(int(loop)),
            )
        ]

    def __repr__(self) -> str:
        name = self.run.algorithm.name
        return f"<Training: {name}, episodes={self.episodes}, steps={self.steps}>"
