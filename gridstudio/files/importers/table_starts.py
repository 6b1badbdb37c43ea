"""Where episodes start, as the column `start_weight` of a table MDP's CSV."""

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.csv_text import LineError
from gridstudio.files.rows.columns import Columns
from gridstudio.world.table import START_WEIGHT, TableWorld

START_COLUMN = "start_weight"
START_HEADINGS = "start_chance start_probability start_prob initial_probability 起点权重 起始概率"


class StartWeights:
    """A state's weight stands in any of its rows. A state with none is no start."""

    def __init__(self) -> None:
        self._by_name: dict[str, float] = {}

    def note(self, table: Columns) -> None:
        if START_COLUMN not in table:
            return
        table = table.only(table.filled(START_COLUMN))
        weights = table.numbers(START_COLUMN)
        problem = tr("A start's weight must be from 0 to {most:g}.", most=START_WEIGHT.high)
        table.refuse((weights < START_WEIGHT.low) | (weights > START_WEIGHT.high), problem)
        for line, name, weight in zip(table.lines, table.names("state"), weights, strict=True):
            if self._by_name.setdefault(name, weight) != weight:
                raise LineError(line, tr("'{name}' has two different start weights.", name=name))

    def given_to(self, world: TableWorld, notes: list[str]) -> TableWorld:
        """Return `world` with these starts; with none, it starts in the first row's state."""
        if not self._by_name:
            first = int(world.transitions["state"][0])
            name = world.state_names[first]
            notes.append(tr("Episodes start in the first row's state, '{name}'.", name=name))
            return world.starting_in({first: 1})
        if not any(self._by_name.values()):
            raise InputError(tr("At least one start needs a weight above 0."))
        weights = (self._by_name.get(name, 0) for name in world.state_names)
        return world.starting_in(dict(enumerate(weights)))


def weights_to_write(world: TableWorld) -> dict[str, float] | None:
    """Return the starts' weights by name, or None if only the first row's state is a start."""
    if world.starts == tuple(world.transitions["state"][:1]):
        return None
    weights = world.weights_by_start or dict.fromkeys(range(len(world.state_names)), 1.0)
    return {world.state_names[state]: weight for state, weight in weights.items()}
