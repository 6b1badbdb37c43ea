"""What a user can do to a run while it goes. With the seed, these say all that happened."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Value
from gridstudio.world.edits import Edit


@dataclass(frozen=True, eq=False)
class EditWorld:
    edits: tuple[Edit, ...]


@dataclass(frozen=True, eq=False)
class SetParameters:
    parameters: Mapping[str, Value]  # all of them
    policy_table: Floats | None = None  # a new policy to evaluate, if it is not one made by name


@dataclass(frozen=True, eq=False)
class Dictate:
    """Moves to take, as rows of `parts.acting`'s script: from keys (`steered`), or from a log."""

    script: Ints
    steered: bool
    rewards: Floats | None = None  # what a log's moves paid, if the world's rewards are noisy


Change = EditWorld | SetParameters | Dictate


class Event(NamedTuple):
    """A change, made when the run had done `tick` ticks, among them `step` steps."""

    tick: int
    step: int
    change: Change
