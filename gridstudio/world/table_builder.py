"""Table MDPs that code builds from a few constants, which are then rules of the world."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.parameters import Parameter, Value, parse_all
from gridstudio.core.text import tr
from gridstudio.world.table_coordinates import Coordinates


class Table(NamedTuple):
    """What a builder makes. The first six are the fields of a `TableWorld`."""

    state_names: tuple[str, ...]
    actions: tuple[str, ...]
    transitions: Array
    starts: tuple[int, ...] = ()
    start_weights: tuple[float, ...] = ()
    coordinates: Coordinates | None = None
    # The policies that its source names, each as probabilities of (states, actions).
    policies: Mapping[str, Floats] = {}
    # The features that its source gives, as (states, features), and the weights that it starts at.
    features: Floats | None = None
    first_weights: Floats | None = None


@dataclass(frozen=True, eq=False)
class Builder:
    """Makes a table from its constants, which `make` takes by name.

    Files hold only the name, the revision and the constants. So the same three must give the
    same table on every system, and any change to what `make` returns raises the revision.
    """

    name: str
    constants: tuple[Parameter, ...]
    make: Callable[..., Table]
    revision: int = 1

    def build(self, constants: Mapping[str, Any]) -> "Built":
        """Build with these constants, as values or text, and the defaults of the others."""
        values = {each.name: each.default for each in self.constants}
        values |= parse_all(self.constants, constants, tr("A world"))
        return Built(self, values, _made(self.make, **values))


@dataclass(frozen=True, eq=False)
class Built:
    """A table, with what it was built from. Its transitions are read-only, and so are shared."""

    builder: Builder
    constants: Mapping[str, Value]
    table: Table = field(repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        # Building is quicker than sending the table to another process.
        return self.builder.build, (self.constants,)


@lru_cache(maxsize=1)
def _made(make: Callable[..., Table], /, **constants: Value) -> Table:
    table = make(**constants)
    table.transitions.flags.writeable = False
    return table
