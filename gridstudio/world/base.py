"""What painted worlds and table MDPs have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from gridstudio.core import notebook
from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.world.cells import Kind
from gridstudio.world.rules import Rules
from gridstudio.world.state_space import StateSpace

if TYPE_CHECKING:
    from gridstudio.world.grid import Scheduled


@dataclass(eq=False, kw_only=True)
class BaseWorld(ABC):
    """What every world answers. The defaults are those of a world that has no cells.

    Worlds change in place, through `edits`. Whoever needs one to hold still takes a copy.
    """

    # Whether it is painted in rows and columns of cells.
    has_map: ClassVar[bool] = False

    rules: Rules = field(default_factory=Rules)
    name: str = ""
    description: str = ""
    # The book's choice for this world: "algorithm", and parameters by name.
    suggested: dict[str, Value] = field(default_factory=dict)
    # The text of the world file that it was read from. Saving changes that as little as it can.
    source_text: str = field(default="", compare=False)
    # What reading it in Python had to assume. They become the warnings of its results.
    import_notes: tuple[str, ...] = field(default=(), compare=False)

    def __init_subclass__(cls) -> None:
        # Else each dataclass would write one of its own, which prints every cell.
        cls.__repr__ = BaseWorld.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        facts = f"{len(self.action_names)} actions, gamma {self.gamma:g}"
        return f"<{type(self).__name__} {self.name!r}: {facts}>"

    def _repr_png_(self) -> bytes | None:
        """The picture that a notebook shows."""
        return notebook.illustrator(self) if notebook.illustrator else None

    @property
    def gamma(self) -> float:
        return self.rules.gamma

    @property
    @abstractmethod
    def space(self) -> StateSpace:
        """What its states are made of. It is cheap to ask for."""

    @property
    @abstractmethod
    def contents(self) -> Array:
        """Its one large array: the cells, or the transitions."""

    @property
    @abstractmethod
    def action_names(self) -> tuple[str, ...]:
        """The names of the actions, as files spell them."""

    @abstractmethod
    def to_mdp(self) -> Mdp: ...

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def numbers_like(self, new: "BaseWorld") -> bool:
        """Whether states and actions have the same ids in `new`, an edit of this world."""

    def action_label(self, action: int) -> str:
        """The name of an action, as the user reads it."""
        return self.action_names[action]

    def state_label(self, state: int) -> str:
        return self.space.label(state)

    def arrange(self, table: Array) -> Array:
        """A table by state, in the shape that the user sees."""
        return self.space.arrange(table)

    def describe_place(self, place: int) -> str:
        """The label of a place, and what is there."""
        return self.state_label(place)

    @property
    def directions(self) -> tuple[int, ...]:
        """The direction of each action, as an index into `moves.OFFSETS`, if actions have any."""
        return ()

    @property
    def grid_shape(self) -> tuple[int, int] | None:
        """The rows and columns of a map, or of a table MDP whose states fill a grid."""
        return self.space.shape[0], self.space.shape[1]

    @property
    def aspect(self) -> float:
        """The width of its picture over the height."""
        return 1.0

    def painted(self) -> Mask:
        """Which places hold anything but floor, in the shape of the space."""
        return np.zeros(self.space.shape, bool)

    def obeys(self, rule: str) -> bool:
        """Whether this rule means anything in such a world."""
        return rule == "gamma"

    def kind_at(self, place: int) -> Kind | None:
        """The kind of the cell at a place."""
        return None

    def find(self, kind: Kind) -> Ints:
        """The places of the cells of a kind, in reading order."""
        return np.empty(0, np.intp)

    def scheduled_edits(self) -> "list[Scheduled]":
        """The edits that every run makes on its way, the earliest first."""
        return []

    def painted_actions(self) -> Mask:
        """The actions that painted arrows choose, as (places, actions)."""
        raise InputError(tr("A table MDP has no painted arrows. Use a policy.csv."))

    def fall_from(self, state: int, action: int, which: int) -> int | None:
        """The place of the cliff off which the `which`-th outcome of an action falls, if any."""
        return None

    def outcome_story(self, state: int, action: int, which: int) -> list[str]:
        """Sentences on what is remarkable about the `which`-th outcome of an action."""
        return []

    def _same_header(self, other: "BaseWorld") -> bool:
        names = [each.name for each in fields(BaseWorld) if each.compare]
        return all(getattr(self, name) == getattr(other, name) for name in names)
