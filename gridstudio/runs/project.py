"""All that a user has made in the window: a world, its learners, and their runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Value
from gridstudio.engine.algorithm import Algorithm
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.run import Run
from gridstudio.world.edits import World


@dataclass(frozen=True, eq=False)
class Entrant:
    """One learner. Its parameters and seed are the form's, which its run may not have yet."""

    algorithm: Algorithm
    parameters: Mapping[str, Value]
    seed: int = 0
    policy_table: Floats | None = None
    run: Run | None = None  # None until something has happened to it
    furthest: int = 0  # the last tick on its timeline
    earlier: tuple["Entrant", ...] = ()  # the settings of other algorithms that it has been


@dataclass(frozen=True, eq=False)
class Project:
    world: World
    entrants: tuple[Entrant, ...] = ()
    breakpoints: Breakpoints = field(default_factory=Breakpoints)
    name: str = ""
    notes: tuple[str, ...] = ()  # on what its file could not hold, for the user to read

    @property
    def runs(self) -> list[Run]:
        return [entrant.run for entrant in self.entrants if entrant.run]

    @property
    def furthest(self) -> int:
        """The ticks of the longest run."""
        return max((entrant.furthest for entrant in self.entrants), default=0)
