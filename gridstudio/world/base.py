"""What painted worlds and table MDPs have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields
from pkgutil import resolve_name
from typing import Self

from gridstudio.core.arrays import Array
from gridstudio.core.parameters import Value
from gridstudio.mdp.model import Mdp
from gridstudio.world.rules import Rules

# A plug-in point, named as an entry point is: worlds know nothing of how they are drawn.
_ILLUSTRATOR = "gridstudio.api.pictures:notebook_png"


@dataclass(eq=False, kw_only=True)
class BaseWorld(ABC):
    """Worlds change in place, through `edits`. Whoever needs one to hold still takes a copy."""

    rules: Rules = field(default_factory=Rules)
    name: str = ""
    description: str = ""
    # The book's choice for this world: "algorithm", and parameters by name.
    suggested: dict[str, Value] = field(default_factory=dict)
    # The text of the world file that it was read from. Saving changes that as little as it can.
    source_text: str = field(default="", compare=False)

    def __init_subclass__(cls) -> None:
        # Else each dataclass would write one of its own, which prints every cell.
        cls.__repr__ = BaseWorld.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        facts = f"{len(self.action_names)} actions, gamma {self.gamma:g}"
        return f"<{type(self).__name__} {self.name!r}: {facts}>"

    def _repr_png_(self) -> object:
        """How a notebook shows it."""
        return resolve_name(_ILLUSTRATOR)(self)

    @property
    def gamma(self) -> float:
        return self.rules.gamma

    @property
    @abstractmethod
    def action_names(self) -> tuple[str, ...]:
        """As files spell them."""

    @abstractmethod
    def action_label(self, action: int) -> str:
        """As the user reads it."""

    @abstractmethod
    def state_label(self, state: int) -> str:
        """As the user reads it."""

    @abstractmethod
    def arrange(self, table: Array) -> Array:
        """A table by state, in the shape that the user sees."""

    @abstractmethod
    def to_mdp(self) -> Mdp: ...

    @abstractmethod
    def copy(self) -> Self: ...

    def _same_header(self, other: "BaseWorld") -> bool:
        names = [each.name for each in fields(BaseWorld) if each.compare]
        return all(getattr(self, name) == getattr(other, name) for name in names)
