"""How CSV files name states and actions: written by us, and read as people type them."""

import re
from collections.abc import Iterable
from functools import cached_property
from unicodedata import normalize

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.csv_text import CsvTable, Row, line_error
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld
from gridstudio.world.moves import DIRECTION_NAMES

# Other headings for the columns that name a state.
PLACE_HEADINGS = {"行": "row", "column": "col", "列": "col", "状态": "state", "s": "state"}
# By direction.
_SPELLINGS = (
    "u n north top ↑ ⬆ ^ 上 向上",
    "r e east → ➡ > 右 向右",
    "d south bottom ↓ ⬇ v 下 向下",
    "l w west ← ⬅ < 左 向左",
    "ur ne northeast ↗ 右上",
    "dr se southeast ↘ 右下",
    "dl sw southwest ↙ 左下",
    "ul nw northwest ↖ 左上",
    "o ○ ● 停 停留 不动 原地",
)
_BETWEEN = re.compile(r"[\s,;/|+、\[\](){}'\"\ufe0f]+")


class Places:
    """A grid's state is `row,col`, with `picked` where flowers are in it; a table's is a name."""

    def __init__(self, world: World, order: tuple[int, ...] | None = None) -> None:
        """`order` has the action that each number stands for, if not the world's own."""
        self.world = world
        self.order = order or tuple(range(len(world.action_names)))
        self.numbers_read, self._renumbered = False, order is not None
        self.space = world.space
        self.are_names, self.columns = not world.has_map, self.space.axes

    def header(self, between: Iterable[str]) -> list[str]:
        return [*self.columns, *between, *(["picked"] if self.space.layers > 1 else [])]

    def around(self, states: Ints, between: list[Array]) -> list[Array]:
        """The columns under `header`."""
        picked = [self.space.layer_of(states)] if self.space.layers > 1 else []
        return [*self.space.coordinate_columns(states), *between, *picked]

    def read(self, table: CsvTable, row: Row, prefix: str = "") -> int:
        """The state that a row names, in the layer where no flower is picked."""
        world = self.world
        if not isinstance(world, GridWorld):
            name = table.name(row, f"{prefix}state")
            state = self._states.get(name, self._states.get(_folded(name)))
            if state is None:
                problem = tr("There is no state '{name}'.", name=name)
                nearest = did_you_mean(name, world.state_names[:50])
                raise line_error(row.line, f"{problem} {nearest}")
            return state
        # Nearly every line spells its numbers plainly, and looking them up is much the quickest.
        (downs, acrosses), cells, columns = self._plain_numbers, row.cells, table.columns
        try:
            return downs[cells[columns[prefix + "row"]]] + acrosses[cells[columns[prefix + "col"]]]
        except LookupError:
            return self._cell(world, table, row, prefix)

    @staticmethod
    def _cell(world: GridWorld, table: CsvTable, row: Row, prefix: str) -> int:
        rows, cols = world.rows, world.cols
        down, across = table.integer(row, f"{prefix}row"), table.integer(row, f"{prefix}col")
        if not (0 <= down < rows and 0 <= across < cols):
            raise line_error(
                row.line,
                tr(
                    "({row},{col}) is off the map, which is {rows} x {cols}. Rows and columns "
                    "count from 0.",
                    row=down,
                    col=across,
                    rows=rows,
                    cols=cols,
                ),
            )
        return world.space.place_at(down, across)

    def actions(self, text: str, line: int) -> list[int]:
        """Return the actions that a cell names: by name, initial, arrow, Chinese word or number."""
        if (one := self._action(text)) is not None:
            return [one]
        words, found = (text.split() if self.are_names else _words(_folded(text))), []
        while words:
            # A name may have spaces in it, so the longest that fits is taken.
            for length in range(min(len(words), 1 if not self.are_names else 20), 0, -1):
                if (action := self._action(" ".join(words[:length]))) is not None:
                    found.append(action)
                    break
            else:
                found += self._run_together(words[0], line)
            words = words[length:]
        return found

    def _action(self, name: str) -> int | None:
        folded = _folded(name)
        if folded in self._action_numbers:
            self.numbers_read = True
            return self._action_numbers[folded]
        return self._actions.get(name, self._actions.get(folded))

    def _run_together(self, word: str, line: int) -> list[int]:
        """Return the actions of arrows or initials with no gap between them, as in "↑→" or "UR"."""
        known = self._actions
        if self.are_names or word.isdigit() or not all(letter in known for letter in word):
            problem = tr("This world has no action '{name}'.", name=word[:40])
            raise line_error(line, f"{problem} {did_you_mean(word, self.world.action_names)}")
        return [known[letter] for letter in word]

    @cached_property
    def _plain_numbers(self) -> tuple[dict[str, int], dict[str, int]]:
        """Return what each row's number, and each column's, adds to the id of a state."""
        rows, cols = self.space.shape
        return {str(row): self.space.place_at(row, 0) for row in range(rows)}, {
            str(col): col for col in range(cols)
        }

    @cached_property
    def _states(self) -> dict[str, int]:
        return _numbered(tuple(map(self.space.label, range(self.space.places))))

    @cached_property
    def _action_numbers(self) -> dict[str, int]:
        """A table MDP's actions go by their names, unless they were put in an order."""
        if self.are_names and not self._renumbered:
            return {}
        numbered = enumerate(self.order)
        return {f"{number}{end}": action for number, action in numbered for end in ("", ".", ".0")}

    @cached_property
    def _actions(self) -> dict[str, int]:
        known = _numbered(self.world.action_names)
        for action, direction in enumerate(self.world.directions):
            name = DIRECTION_NAMES[direction]
            others = [name.replace("-", mark) for mark in ("", "_")]
            others += [self.world.action_label(action)]
            others += _SPELLINGS[direction].split()
            known |= dict.fromkeys(others, action)
        return known


def _words(text: str) -> list[str]:
    return [word for word in _BETWEEN.split(text) if word]


def _folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


def _numbered(names: tuple[str, ...]) -> dict[str, int]:
    """Return each name's number: by its exact spelling, and by any case if that is unambiguous."""
    folded = {_folded(name): number for number, name in enumerate(names)}
    exact = {normalize("NFC", name.strip()): number for number, name in enumerate(names)}
    return folded | exact if len(folded) == len(names) else exact
