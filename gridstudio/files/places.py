"""How CSV files name states and actions: written by us, and read as people type them."""

import re
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from unicodedata import normalize

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.coordinate_columns import CoordinateColumns
from gridstudio.files.csv_text import LineError, parse_name
from gridstudio.files.rows.columns import Columns
from gridstudio.world.edits import World
from gridstudio.world.moves import DIRECTION_NAMES
from gridstudio.world.table import TableWorld

# Other headings for the columns that name a state.
PLACE_HEADINGS = {"行": "row", "column": "col", "列": "col"} | dict.fromkeys(
    ("状态", "s", "obs", "observation", "stateid", "stateindex", "currentstate"), "state"
)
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
_NUMBER = re.compile(r"-?\d+(?:\.\d*)?(?:e[-+]?\d+)?")
_AROUND_ACTION = re.compile(
    r"^(?:#\s*)?(?:q\(s, ?|q[_ (\[]|(?:action|a)[_ =]|(?:action|a|q)(?=\d))?(.*?)[)\]]?$",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[\s,;/|+、\[\](){}'\"\ufe0f]+")


class Places:
    """A grid's state is `row,col`, with `picked` where flowers are in it; a table's is a name."""

    def __init__(self, world: World, order: tuple[int, ...] | None = None) -> None:
        """`order` has the action that each number stands for, if not the world's own."""
        self.world = world
        self.order = order or tuple(range(len(world.action_names)))
        self.numbers_read, self.by_number = False, order is not None
        self.space, self.coordinates = world.space, CoordinateColumns(world)
        self.are_names, self.columns = not world.has_map, self.space.axes
        self.grid = world.grid_shape

    def header(self, between: Iterable[str]) -> list[str]:
        return [*self.columns, *between, *(["picked"] if self.space.layers > 1 else [])]

    def around(self, states: Ints, between: list[Array]) -> list[Array]:
        """The columns under `header`."""
        picked = [self.space.layer_of(states)] if self.space.layers > 1 else []
        return [*self.space.coordinate_columns(states), *between, *picked]

    def by_row_and_col(self, columns: Container[str], prefix: str = "") -> bool:
        """Whether a table with these columns names its states by row and column."""
        return bool(self.grid) and all(f"{prefix}{axis}" in columns for axis in ("row", "col"))

    def read(self, table: Columns, prefix: str = "", turned: bool = False) -> Ints:
        """Return the state that each row names. If `turned`, a column stands before its row.

        A cell of a grid is named by `row` and `col`, or under `state` by its number or as "(2, 3)".
        """
        if self.by_row_and_col(table, prefix):
            pair = [table.integers(f"{prefix}{axis}") for axis in ("row", "col")]
            states = self._cells(table, *(pair[::-1] if turned else pair))
        else:
            states = self._states_named(table, table.names(f"{prefix}state"), turned)
        if "picked" not in table:
            return states
        layers, most = table.integers("picked"), self.space.layers - 1
        wrong = (layers < 0) | (layers > most)
        table.refuse(wrong, tr("'picked' must be from 0 to {most}.", most=most))
        return self.space.state_of(self.space.place_of(states), layers)

    def _cells(self, table: Columns, down: Ints, across: Ints) -> Ints:
        rows, cols = self.grid or (0, 0)
        if (off := (down < 0) | (down >= rows) | (across < 0) | (across >= cols)).any():
            problem = tr(
                "({row},{col}) is off the map, which is {rows} x {cols}. Rows and columns count "
                "from 0.",
                row=down[off][0],
                col=across[off][0],
                rows=rows,
                cols=cols,
            )
            table.refuse(off, problem)
        return down * cols + across

    def _states_named(self, table: Columns, names: Sequence[str], turned: bool) -> Ints:
        # Nearly every file spells its states plainly, and these are much the quickest ways.
        with suppress(KeyError, ValueError, OverflowError):
            number_of = self._exact_states.__getitem__ if self.are_names else int
            states = np.fromiter(map(number_of, names), np.int64, len(names))
            # Python reads "1_0" as 10.
            plain = self.are_names or "_" not in "".join(names)
            if plain and ((states >= 0) & (states < self.space.size)).all():
                return states
        return table.coded(names, partial(self._state, turned=turned))

    def _state(self, name: str, turned: bool) -> int:
        if self.are_names:
            for spelling in (name, _folded(name), _whole(name)):
                if spelling in self._states:
                    return self._states[spelling]
            if (state := self.coordinates.state_at(name)) is not None:
                return state
        numbers = [float(each) for each in _NUMBER.findall(name)]
        # "(3, up)" is no state.
        numbered = all(_NUMBER.search(part) for part in name.rstrip(",) ").split(","))
        if self.grid and numbered and all(each.is_integer() and each >= 0 for each in numbers):
            if len(numbers) == 1 and numbers[0] < self.space.size and not self.are_names:
                return int(numbers[0])
            if len(numbers) == 2:
                down, across = map(int, numbers[::-1] if turned else numbers)
                if down < self.grid[0] and across < self.grid[1]:
                    return down * self.grid[1] + across
        problem = tr("There is no state '{name}'.", name=name[:40])
        if self.are_names:
            raise InputError(
                f"{problem} {did_you_mean(name, list(islice(self._exact_states, 50)))}"
            )
        rows, cols = self.space.shape
        advice = tr(
            "On this {rows} x {cols} map a state is (row, col), or row x {cols} + col, counted "
            "from 0.",
            rows=rows,
            cols=cols,
        )
        raise InputError(f"{problem} {advice}")

    def action_headed(self, text: str) -> int | None:
        """The action that a heading names, as "left", "Q_left", "Q(s,left)" and "a=3" do."""
        for name in (parse_name(text), _AROUND_ACTION.sub(r"\1", parse_name(text))):
            if (action := self._action(name)) is not None:
                return action
        return None

    def one_action_each(self, table: Columns) -> Ints:
        """Return the action that each row has in its column `action`."""

        def action(text: str) -> int:
            if len(found := self.actions(text, 0)) != 1:
                raise InputError(tr("Give one action here, not '{text}'.", text=text[:40]))
            return found[0]

        return table.coded(table.names("action"), action)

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
        folded, whole = _folded(name), _whole(name)
        if whole in self._action_numbers:
            self.numbers_read = True
            return self._action_numbers[whole]
        known = self._actions
        return next((known[each] for each in (name, folded, whole) if each in known), None)

    def _run_together(self, word: str, line: int) -> list[int]:
        """Return the actions of arrows or initials with no gap between them, as in "↑→" or "UR"."""
        known = self._actions
        if self.are_names or word.isdigit() or not all(letter in known for letter in word):
            problem = tr("This world has no action '{name}'.", name=word[:40])
            raise LineError(line, f"{problem} {did_you_mean(word, self.world.action_names)}")
        return [known[letter] for letter in word]

    @cached_property
    def _exact_states(self) -> dict[str, int]:
        names = self.world.state_names if isinstance(self.world, TableWorld) else ()
        return {name: number for number, name in enumerate(names)}

    @cached_property
    def _states(self) -> dict[str, int]:
        return _numbered(tuple(self._exact_states))

    @property
    def _action_numbers(self) -> dict[str, int]:
        """A table MDP's actions go by their names, unless they were put in an order."""
        if self.are_names and not (self.by_number or self._numbered_like_gymnasium):
            return {}
        return self._in_order

    @cached_property
    def _numbered_like_gymnasium(self) -> bool:
        """Whether states are numbered from 0 and actions are words, as in Taxi."""
        numbered = all(name == str(state) for name, state in self._exact_states.items())
        return numbered and not any(map(_NUMBER.search, self.world.action_names))

    @cached_property
    def _in_order(self) -> dict[str, int]:
        return {str(number): action for number, action in enumerate(self.order)}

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


def _whole(name: str) -> str:
    """Return "2" for "2.0" and "2.000e+00", as floats are saved, and any other name as it is."""
    with suppress(ValueError):
        if (number := float(name)).is_integer() and "_" not in name:
            return str(int(number))
    return name


def _folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


def _numbered(names: tuple[str, ...]) -> dict[str, int]:
    """Return each name's number: by its exact spelling, and by any case if that is unambiguous."""
    folded = {_folded(name): number for number, name in enumerate(names)}
    exact = {normalize("NFC", name.strip()): number for number, name in enumerate(names)}
    return folded | exact if len(folded) == len(names) else exact
