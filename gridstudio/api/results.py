"""What the results of `solve` and `train` share. Each attribute is worked out when first read."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import parse_whole
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.overwriting import Outputs, input_files
from gridstudio.files.safe import PathLike
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.policies import share_evenly
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import FOREVER, Run
from gridstudio.runs.snapshot import Tables
from gridstudio.world.edits import World
from gridstudio.world.table import TRANSITION, TableWorld

# Stands in for the world of a bare MDP, whose arrays are then by state.
NO_WORLD = TableWorld((), (), np.zeros(0, TRANSITION))


def require_world(compiled: CompiledWorld) -> World:
    if compiled.world is NO_WORLD:
        raise InputError(tr("A bare MDP has no cells or names. Give the world itself for this."))
    return compiled.world


def to_count(name: str, given: Any) -> int | None:
    return None if given is None else parse_whole(name, given, 0, FOREVER // 4)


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

    A grid's arrays are (rows, cols, ...), with no flower picked; any other world's are by state.
    """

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
        """The values, Q and best actions by state, in every flower layer."""

    @property
    @abstractmethod
    def converged(self) -> bool: ...

    @abstractmethod
    def export_by(self, outputs: Outputs, folder: PathLike) -> None:
        """Write the files of `export`, replacing only what `outputs` allows."""

    @abstractmethod
    def picture_source(self) -> Run | tuple[CompiledWorld, Exact]:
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
        save_picture(self.picture_source(), path, pane=pane, overwrite=overwrite, **options)

    def _repr_png_(self) -> bytes | None:
        from gridstudio.api.pictures import notebook_png

        return None if self.compiled.world is NO_WORLD else notebook_png(self.picture_source())

    def _arranged(self, table: Array) -> Array:
        world = self.compiled.world
        return (table if world is NO_WORLD else world.arrange(table)).copy()
