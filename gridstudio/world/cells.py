"""What a cell can hold. Each kind of cell is declared here, once.

Its rule, its dynamics, its spelling in files, its colours and its place in the editor all follow
from its `Traits`. Only its emblem is drawn elsewhere, in `drawing/grid/icons.py`.
"""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from gridstudio.core.arrays import Array, Mask
from gridstudio.core.limits import check_size
from gridstudio.core.text import later
from gridstudio.world.moves import DIRECTION_NAMES

COLOUR_NAMES = (later("yellow"), later("blue"), later("red"), later("green"))
MAX_START_WEIGHT = 100
MAX_GROUP = 99


class Effect(Enum):
    """What a cell does to an agent that moves into it. `dynamics.py` carries it out."""

    NONE = auto()
    BLOCK = auto()  # it cannot be entered
    END = auto()  # the episode ends
    FALL = auto()  # the agent is sent back to the start
    PICK_UP = auto()  # it pays once, and the state remembers that
    JUMP = auto()  # the next step goes to the cell's target
    UNLOCK = auto()  # the state remembers that the agent holds a key of the cell's colour
    LOCK = auto()  # it blocks, unless the agent holds a key of its colour
    ONE_WAY = auto()  # it cannot be entered or left against its direction


class Variants(NamedTuple):
    """How the cells of one kind differ. A cell's field `variant` is an index into `values`."""

    name: str  # of the brush's setting
    values: tuple[str, ...] | range  # as files spell them
    symbols: str = ""  # in a map, if that tells them apart


COLOURS = Variants("colour", COLOUR_NAMES)
DIRECTIONS = Variants("direction", DIRECTION_NAMES[:4], "^>v<")
WEIGHTS = Variants("weight", range(1, MAX_START_WEIGHT + 1))


class RewardRule(NamedTuple):
    """The rule `<name>_reward`: what such a cell pays in place of the step reward."""

    default: float
    label: str
    help: str
    advanced: bool = False


class Traits(NamedTuple):
    code: int  # as files store it, so it never changes
    name: str  # in files and messages
    title: str  # in the palette
    tooltip: str
    shortcut: str  # it also orders the palette
    tile: tuple[str, str]  # the colour of the cell, on light and on dark
    emblem: tuple[str, str]  # and that of the icon on it
    symbol: str = ""  # in a map. A teleport has none, since it is nothing without its target
    words: str = ""  # its other names in a legend, with spaces between
    effect: Effect = Effect.NONE
    reward: RewardRule | None = None
    landmark: bool = False  # whether it is drawn large when the cells are too small to see
    variants: Variants | None = None


class Kind(IntEnum):
    """A kind of cell. As a number it is its `code`."""

    traits: Traits
    _value_: int

    def __new__(cls, code: int, *rest: Any) -> Self:
        kind = int.__new__(cls, code)
        kind._value_, kind.traits = code, Traits(code, *rest)
        return kind

    FLOOR = Traits(
        code=0,
        name=later("floor"),
        title=later("Floor"),
        tooltip=later("Plain floor. Wind and arrows stay."),
        shortcut="0",
        tile=("#f7f8fa", "#282d37"),
        emblem=("#f7f8fa", "#282d37"),
        symbol=".",
        words="空 空地 地面 路 space empty",
    )
    START = Traits(
        code=1,
        name=later("start"),
        title=later("Start"),
        tooltip=later("Each episode begins on one of the starts, chosen by weight."),
        shortcut="2",
        tile=("#d5e5ff", "#243f6b"),
        emblem=("#2563cf", "#8db8ff"),
        symbol="S",
        words="起 起点",
        landmark=True,
        variants=WEIGHTS,
    )
    GOAL = Traits(
        code=2,
        name=later("goal"),
        title=later("Goal"),
        tooltip=later("A goal pays its reward and ends the episode."),
        shortcut="3",
        tile=("#c5efd6", "#1c4d39"),
        emblem=("#0b8050", "#5fdba0"),
        symbol="G",
        words="终 终点 目标 finish",
        effect=Effect.END,
        reward=RewardRule(
            10.0,
            later("Goal reward"),
            later("Paid at a goal in place of the step reward. Unset, the step reward is paid."),
        ),
        landmark=True,
    )
    WALL = Traits(
        code=3,
        name=later("wall"),
        title=later("Wall"),
        tooltip=later("A wall blocks the way."),
        shortcut="1",
        tile=("#465063", "#78839a"),
        emblem=("#5b667b", "#667087"),
        symbol="#",
        words="墙 墙壁 障碍",
        effect=Effect.BLOCK,
    )
    CLIFF = Traits(
        code=4,
        name=later("cliff"),
        title=later("Cliff"),
        tooltip=later("A fall sends the agent back to the start."),
        shortcut="4",
        tile=("#fbd5cd", "#5c2d29"),
        emblem=("#c73e28", "#ff9680"),
        symbol="C",
        words="崖 悬崖",
        effect=Effect.FALL,
        reward=RewardRule(
            -100.0,
            later("Cliff reward"),
            later("Paid for a fall, which sends the agent back to the start; the episode goes on."),
        ),
    )
    PIT = Traits(
        code=5,
        name=later("pit"),
        title=later("Pit"),
        tooltip=later("A pit ends the episode, at a cost."),
        shortcut="5",
        tile=("#dcd7d2", "#57514c"),
        emblem=("#2b2622", "#0c0b0a"),
        symbol="H",
        words="坑 陷阱 hole",
        effect=Effect.END,
        reward=RewardRule(
            -10.0, later("Pit reward"), later("Paid at a pit, which ends the episode.")
        ),
    )
    FLOWER = Traits(
        code=6,
        name=later("flower"),
        title=later("Flower"),
        tooltip=later("A flower pays when it is picked."),
        shortcut="6",
        tile=("#fde8f3", "#4a2b3f"),
        emblem=("#dd4f9b", "#ff8cc8"),
        symbol="*",
        words="花",
        effect=Effect.PICK_UP,
        reward=RewardRule(5.0, later("Flower reward"), later("Paid for picking a flower.")),
    )
    TELEPORT = Traits(
        code=7,
        name=later("teleport"),
        title=later("Teleport"),
        tooltip=later("Drag from a teleport to where it leads."),
        shortcut="7",
        tile=("#e8defd", "#3c3063"),
        emblem=("#7445d6", "#bfa3ff"),
        effect=Effect.JUMP,
        reward=RewardRule(
            0.0,
            later("Teleport reward"),
            later("Paid for any action taken from a teleport."),
            advanced=True,
        ),
    )
    KEY = Traits(
        code=8,
        name=later("key"),
        title=later("Key"),
        tooltip=later("A key opens the doors of its colour until the episode ends."),
        shortcut="8",
        tile=("#f4efe0", "#3a382f"),
        emblem=("#b07d00", "#f2c230"),
        symbol="K",
        words="钥 钥匙",
        effect=Effect.UNLOCK,
        variants=COLOURS,
    )
    DOOR = Traits(
        code=9,
        name=later("door"),
        title=later("Door"),
        tooltip=later("A door is a wall until the agent holds a key of its colour."),
        shortcut="9",
        tile=("#e3e0d8", "#3a382f"),
        emblem=("#8a6414", "#c79a3a"),
        symbol="D",
        words="门",
        effect=Effect.LOCK,
        variants=COLOURS,
    )
    ONE_WAY = Traits(
        code=10,
        name=later("one-way"),
        title=later("One-way"),
        tooltip=later("A one-way cell cannot be entered or left against its arrow."),
        shortcut="O",
        tile=("#dfe5ee", "#343c4b"),
        emblem=("#56657f", "#aebbd3"),
        symbol="^",
        words="单向 单行",
        effect=Effect.ONE_WAY,
        variants=DIRECTIONS,
    )

    @property
    def reward_rule(self) -> str:
        """The name of the rule for its reward, if it has one."""
        return f"{self.traits.name}_reward"


KIND_NAMES = tuple(kind.traits.name for kind in Kind)
SYMBOLS = {kind.traits.symbol: kind for kind in Kind if kind.traits.symbol}
# Every symbol that a map is written with, and the kind and the variant that it stands for.
MAP_SYMBOLS = {
    symbol: (kind, variant)
    for kind in SYMBOLS.values()
    for variant, symbol in enumerate(
        (kind.traits.variants and kind.traits.variants.symbols) or kind.traits.symbol
    )
}

CELL = np.dtype(
    [
        ("kind", np.uint8),
        ("variant", np.uint8),  # see `Variants`; 0 if its kind has none
        ("wind_direction", np.uint8),  # up, right, down or left, as in `moves`; 0 where calm
        ("wind_strength", np.uint8),
        ("target_row", np.int16),  # of a teleport; -1 on any other cell
        ("target_col", np.int16),
        ("arrows", np.uint16),  # a painted policy: bit d is direction d; none means any action
        ("reward", np.float64),  # this one cell's own; NaN where its kind decides
        ("reward_sd", np.float64),  # the noise on what this cell pays; NaN where the rules decide
        ("group", np.uint8),  # cells of one group share a weight; 0 where none is painted
    ]
)


@cache
def kinds_with(*effects: Effect) -> tuple[Kind, ...]:
    return tuple(kind for kind in Kind if kind.traits.effect in effects)


def has_effect(kinds: Array, *effects: Effect) -> Mask:
    """Where an array of kinds holds one with any of these effects."""
    return _is_any(kinds, kinds_with(*effects))


def has_variants(kinds: Array, variants: Variants) -> Mask:
    """Where an array of kinds holds one whose cells differ in this way."""
    return _is_any(kinds, [kind for kind in Kind if kind.traits.variants is variants])


def _is_any(kinds: Array, wanted: Sequence[Kind]) -> Mask:
    # A comparison for each kind is several times quicker than a table or `np.isin`.
    first, *others = wanted
    found: Mask = kinds == first.value
    for kind in others:
        found |= kinds == kind.value
    return found


def blank_cells(*shape: int) -> Array:
    """Calm floor, with no reward of its own."""
    if len(shape) == 2:
        check_size(*shape)
    return np.full(shape, np.array((Kind.FLOOR, 0, 0, 0, -1, -1, 0, np.nan, np.nan, 0), CELL))


def cells_of(kinds: Array) -> Array:
    """Plain cells of these kinds."""
    cells = blank_cells(*kinds.shape)
    cells["kind"] = kinds
    return cells


def cells_from_rows(rows: Sequence[str]) -> Array:
    """Plain cells, from rows of equal length that hold only `MAP_SYMBOLS`, in either case."""
    text = np.frombuffer("".join(rows).upper().encode(), np.uint8).reshape(len(rows), -1)
    kinds, variants = np.zeros((2, 128), np.uint8)
    for symbol, (kind, variant) in MAP_SYMBOLS.items():
        kinds[ord(symbol.upper())], variants[ord(symbol.upper())] = kind, variant
    cells = cells_of(kinds[text])
    cells["variant"] = variants[text]
    return cells


def map_rows(cells: Array) -> list[str]:
    """A row of symbols for each row of cells. A kind that has no symbol is written as floor."""
    symbols = np.full((len(Kind), 256), ord(Kind.FLOOR.traits.symbol), np.uint8)
    for symbol, (kind, variant) in MAP_SYMBOLS.items():
        symbols[kind, variant:] = ord(symbol)
    return [row.tobytes().decode() for row in symbols[cells["kind"], cells["variant"]]]


def differing(cells: Array, others: Array) -> Array:
    """Where two arrays of cells differ. Unlike `!=`, it takes two unset rewards as equal."""
    raw = np.dtype((np.void, CELL.itemsize))
    return np.asarray(cells.view(raw) != others.view(raw))
