"""What the results of `solve` and `train` share. Each attribute is worked out when first read."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from gridstudio.api.rollout import Rollout, play
from gridstudio.api.showing import Picture, shown
from gridstudio.api.table_frame import place_columns, to_frame
from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, parse_whole
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.signatures import checked
from gridstudio.core.text import tr
from gridstudio.engine.parts.acting import default_cap
from gridstudio.files.coordinate_columns import CoordinateColumns
from gridstudio.files.overwriting import Outputs, input_files
from gridstudio.files.safe import PathLike
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.policies import share_evenly
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.decisions import Decisions
from gridstudio.runs.run import FOREVER, SEED, Run
from gridstudio.runs.snapshot import Tables
from gridstudio.world.edits import World
from gridstudio.world.table import TRANSITION, TableWorld

# Stands in for the world of a bare MDP, whose arrays are then by state.
NO_WORLD = TableWorld((), (), np.zeros(0, TRANSITION))
_TABLE = Parameter("table", "", "", "states", choices={"states": "", "episodes": ""})


def require_world(compiled: CompiledWorld) -> World:
    if compiled.world is NO_WORLD:
        raise InputError(tr("A bare MDP has no cells or names. Give the world itself for this."))
    return compiled.world


def to_count(name: str, given: Any) -> int | None:
    return None if given is None else parse_whole(name, given, 0, FOREVER // 4)


def to_seed(given: Any) -> int:
    return SEED.parse_int(given)


def schedule_remarks(world: World) -> list[str]:
    """Return a warning if the world has scheduled edits, which solving does not make."""
    if not (schedule := world.scheduled_edits()):
        return []
    return [
        tr(
            "This world has scheduled edits. What is solved is its first stage, the world as "
            "drawn, before the edit at step {step:,}.",
            step=schedule[0].step,
        )
    ]


class Result(ABC):
    """Values and a policy for a world, with ways to export and draw them.

    A grid's arrays are (rows, cols, ...), with nothing picked up; any other world's are by state.
    """

    def __init__(self, notes: Iterable[str], progress: Progress) -> None:
        self._notes, self._progress = list(notes), progress
        self._inputs: tuple[Path, ...] = ()

    def read_from(self, *sources: Any, parameters: Mapping[str, Any] = {}) -> Self:
        """Remember the files among these arguments, so that it never writes over them."""
        self._inputs += input_files(*sources, parameters=parameters)
        return self

    @property
    @abstractmethod
    def compiled(self) -> CompiledWorld: ...

    @cached_property
    @abstractmethod
    def tables(self) -> Tables:
        """The values, Q and best actions by state, in every layer."""

    @property
    @abstractmethod
    def converged(self) -> bool: ...

    @property
    def returns(self) -> Floats:
        """Each episode's undiscounted return."""
        return np.zeros(0)

    @property
    def lengths(self) -> Ints:
        """Each episode's number of steps."""
        return np.zeros(0, np.int64)

    @abstractmethod
    def export_by(self, outputs: Outputs, folder: PathLike) -> None:
        """Write the files of `export`, replacing only what `outputs` allows."""

    @abstractmethod
    def picture_source(self) -> Run | tuple[CompiledWorld, Exact | Tables]:
        """Return what `api.pictures` draws this result from."""

    @abstractmethod
    def _remarks(self) -> list[str]:
        """Return the warnings that are particular to this kind of result."""

    @property
    def world(self) -> World:
        return require_world(self.compiled).copy()

    @property
    def values(self) -> Floats:
        """State values: 0 for a terminal; NaN for a wall or a cliff, or where none is finite."""
        return self._arranged(self.tables.values)

    @property
    def q(self) -> Floats:
        return self._arranged(self.tables.q)

    @property
    def policy(self) -> Floats:
        """Each action's probability under the greedy policy; 0 where the agent does not act."""
        return self._arranged(np.where(self.compiled.mdp.playing[:, None], self.greedy_policy, 0))

    @property
    def own_table(self) -> Floats:
        """The V or Q table that it keeps, by state: the one that `check` judges."""
        return self.tables.q

    @property
    def visits(self) -> Ints:
        """How often the agent acted in each state, whatever it had picked. 0 if it never moved."""
        visits, space = self.tables.visits, self.compiled.space
        by_state = np.zeros(self.compiled.mdp.states, np.int64) if visits is None else visits
        return self._arranged(space.by_layer(by_state).sum(axis=0))

    @cached_property
    def greedy_policy(self) -> Floats:
        """The greedy policy by state, with ties shared evenly."""
        return share_evenly(self.compiled.mdp, self.tables.best)

    @property
    def start_value(self) -> float | None:
        """The mean of `values` over the starts."""
        return self.compiled.mdp.mean_at_starts(self.tables.values)

    @cached_property
    def greedy_return(self) -> float | None:
        """The exact value of `policy` at the start."""
        return evaluate(self.compiled.mdp, self.greedy_policy, self._progress).start_value

    @property
    def optimal_value(self) -> float | None:
        return self.compiled.optimum(self._progress).start_value

    @cached_property
    def policy_optimal(self) -> bool | None:
        """Whether `policy` earns the optimum from the start; None if no optimum is finite."""
        optimum = self.compiled.optimum(self._progress)
        return Decisions.of(optimum, self.greedy_policy, self._progress).optimal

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

    @checked
    def rollout(self, seed: int = 0, max_steps: int | None = None) -> Rollout:
        """Play one episode with the greedy policy: its `states`, `actions` and `rewards`.

        Parameters:
            seed: for the start, the slips, and the choice among tied actions.
            max_steps: where to cut it short. By default, at the step cap of a learner.

        Example:
            episode = gridstudio.solve("cliff-walking").rollout()
            print(episode.places, episode.total)
        """
        most = to_count("max_steps", max_steps)
        most = default_cap(self.compiled.mdp) if most is None else most
        return play(self.compiled, self.greedy_policy, to_seed(seed), most)

    @checked
    def to_frame(self, table: str = "states") -> Any:
        """Return a table as a pandas DataFrame.

        Parameters:
            table: "states" for each one's value, greedy action, visits and Q, or "episodes" for
                each one's steps and return.

        Example:
            run = gridstudio.train("cliff-walking", "sarsa", episodes=50)
            print(run.to_frame().head(), run.to_frame("episodes")["return"].mean())
        """
        if _TABLE.parse(table) == "episodes":
            numbers = np.arange(len(self.returns)) + 1
            return to_frame({"episode": numbers, "steps": self.lengths, "return": self.returns})
        compiled, tables = self.compiled, self.tables
        states = np.flatnonzero(compiled.mdp.standable)
        names = compiled.world.action_names or tuple(map(str, range(compiled.mdp.actions)))
        best = tables.best[states]
        greedy = np.where(best.any(axis=1), np.array(names, object)[best.argmax(axis=1)], None)
        columns = {"value": tables.values[states], "action": greedy}
        if tables.visits is not None:
            columns["visits"] = tables.visits[states]
        q = {f"q_{name}": tables.q[states, action] for action, name in enumerate(names)}
        axes = CoordinateColumns(compiled.world)
        coordinates = dict(zip(axes.headings, map(list, axes.of(states)), strict=True))
        return to_frame(place_columns(compiled, states) | columns | q | coordinates)

    @checked
    def export(self, folder: PathLike, *, overwrite: bool = False) -> None:
        """Write values.csv, q.csv, policy.csv, episodes.csv and run.toml.

        Parameters:
            folder: where to write them. It is made if it is not there.
            overwrite: also replace files that are not as an earlier export left them.

        Example:
            gridstudio.solve("cliff-walking").export("cliff")
        """
        require_world(self.compiled)
        self.export_by(Outputs(self._inputs, overwrite), folder)

    @checked
    def picture(
        self,
        path: PathLike | None = None,
        pane: str = "values",
        *,
        view: str = "learned",
        colour: str = "loss",
        layers: str | Sequence[str] | None = None,
        slice: str | Mapping[str, Any] | None = None,
        graph: bool | None = None,
        page: int = 1,
        title: str = "",
        ax: Any = None,
        overwrite: bool = False,
        progress: Progress = no_progress,
    ) -> Picture | None:
        """Draw a pane. With neither a path nor an axis, return a picture that a notebook shows.

        Parameters:
            path: a PNG, SVG or PDF file to write.
            pane: "world", "values", "world-values", "q", "progress" or "all". Of a run with
                features or a network, also "fits" (the four maps), "features" or "weights".
            view: what a run's values and q panes show: "learned", "exact", "error", "visits" or
                "wrong". With features or a network, also "truth", "best-fit", "td-fit", "change"
                or "replay".
            colour: whether Q is coloured by "loss" or by "value".
            layers: what is drawn on the cells, as in "values,arrows".
            slice: of states with three or more coordinates, as in "usable ace=yes" or a dict.
            graph: whether a table MDP is drawn as a graph, and not by its coordinates.
            page: of the features or hidden units, which come 32 to a page.
            title: a heading above the pane.
            ax: a matplotlib axis to draw on.
            overwrite: also replace a picture that may be a maze.
            progress: called with the share done.

        Example:
            gridstudio.solve("cliff-walking").picture(pane="q")
        """
        from gridstudio.api.pictures import save_picture

        if path is not None:
            Outputs(self._inputs, overwrite).check_file(path, "picture")
        write = partial(save_picture, self, pane=pane, view=view, colour=colour, layers=layers)
        write = partial(write, slice=slice, graph=graph, page=page)
        return shown(partial(write, title=title, overwrite=overwrite, progress=progress), path, ax)

    def _repr_png_(self) -> bytes | None:
        from gridstudio.api.pictures import notebook_png

        return None if self.compiled.world is NO_WORLD else notebook_png(self.picture_source())

    def _arranged(self, table: Array) -> Array:
        world = self.compiled.world
        return (table if world is NO_WORLD else world.arrange(table)).copy()
