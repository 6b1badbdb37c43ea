"""The insides of a learner with shared weights: its features or hidden units, and its weights."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.approximation.linear import Linear, subscript
from gridstudio.engine.approximation.representation import Representation
from gridstudio.engine.parts.replay_buffer import ReplayBuffer
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.edits import World
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import NOWHERE

PAGE = 32  # features, or hidden units
FEW_WEIGHTS = 16  # up to so many are also followed over time
_SIDE, _LENGTH = 64, 512  # the most samples along a side of a small map, and along a row
_MOST_ACTIONS, _MOST_WEIGHTS = 9, 20_000


class Tile(NamedTuple):
    """A small picture. One row of numbers is drawn as bars. NaN is where there is no state."""

    caption: str
    numbers: Floats
    is_map: bool = True  # if so, its entries are squares
    bar_names: tuple[str, ...] = ()


class UnitsWanted(NamedTuple):
    page: int = 0
    fixed: tuple[int, ...] | None = None  # the slice of states with three or more coordinates


@dataclass(frozen=True, eq=False)
class Units:
    """A page of features, or of hidden units."""

    tiles: tuple[Tile, ...]
    page: int
    count: int  # on all pages

    @property
    def pages(self) -> int:
        return max(math.ceil(self.count / PAGE), 1)

    @property
    def place(self) -> str:
        """Which of them these are, if they are not all."""
        first = self.page * PAGE
        if self.pages == 1:
            return ""
        last = first + len(self.tiles)
        return tr("{first:,}–{last:,} of {count:,}", first=first + 1, last=last, count=self.count)


def units_title(representation: Representation) -> str:
    return tr("Hidden units") if representation.is_network else tr("Features")


def with_last_change(run: Run, snapshot: Snapshot) -> Snapshot:
    """Return a snapshot with how far the last update moved each entry, if weights are shared."""
    learner = run.learner
    if not isinstance(learner, Approximating) or snapshot.states is None:
        return snapshot
    change = learner.last_change(snapshot.states).reshape(*snapshot.states.shape, -1)
    return replace(snapshot, tables=replace(snapshot.tables, change=change))


def replays(algorithm: Algorithm, parameters: Mapping[str, Value]) -> bool:
    return issubclass(algorithm.state, ReplayBuffer) and bool(parameters["replay"])


def with_replay(run: Run, snapshot: Snapshot) -> Snapshot:
    """Return a snapshot with the steps that a replay buffer holds, if there is one."""
    learner = run.learner
    if not (isinstance(learner, ReplayBuffer) and learner.replay) or snapshot.states is None:
        return snapshot
    states, actions = learner.rows_in_use("kept_states"), learner.rows_in_use("kept_actions")
    counts = np.bincount(states.astype(int) * learner.actions + actions, minlength=learner.pairs)
    counts = counts.reshape(learner.states, -1)[snapshot.states]
    return replace(snapshot, tables=replace(snapshot.tables, replayed=counts))


def with_groups(run: Run, snapshot: Snapshot) -> Snapshot:
    """Return a snapshot with each state's group, or its tile in the first tiling, if it has one."""
    learner, states = run.learner, snapshot.states
    kind = learner.representation.features if isinstance(learner, Linear) else ""
    if kind not in ("groups", "tiles") or states is None:
        return snapshot
    assert isinstance(learner, Linear)
    # By place, or the seams between sets of flowers would be taken for borders.
    groups = learner.basis.ids[run.compiled.space.place_of(states), 0]
    return replace(snapshot, tables=replace(snapshot.tables, groups=groups), tiled=kind == "tiles")


class UnitPages:
    """Makes the pages of a run's units. Features never change, so their page is kept."""

    def __init__(self) -> None:
        self._kept: tuple[object, Units] | None = None

    def page(self, run: Run, wanted: UnitsWanted, layer: int = 0) -> Units | None:
        learner, key = run.learner, (run.compiled, wanted, layer)
        if not isinstance(learner, Approximating):
            return None
        if not (isinstance(learner, Linear) and self._kept and self._kept[0] == key):
            self._kept = key, _units(run, learner, wanted, layer)
        return self._kept[1]


def _units(run: Run, learner: Approximating, wanted: UnitsWanted, layer: int) -> Units:
    states = _sampled(_states_shown(run.world, wanted.fixed, layer), run.mdp.playing)
    every = _units_in_use(run, learner, states, layer)
    page = min(wanted.page, max(len(every) - 1, 0) // PAGE)
    units = every[page * PAGE : (page + 1) * PAGE]
    outputs = learner.units_at(units, states.clip(0))
    outputs[(states == NOWHERE) | ~run.mdp.playing[states]] = np.nan
    row, label = states[0].tolist() if len(states) == 1 else [], run.world.state_label
    names = tuple("" if state == NOWHERE else label(state) for state in row)
    tiles = (
        Tile(_name_of(learner, unit), outputs[..., at], bar_names=names)
        for at, unit in enumerate(units.tolist())
    )
    return Units(tuple(tiles), page, len(every))


def _units_in_use(run: Run, learner: Approximating, shown: Ints, layer: int) -> Ints:
    """Leave out the features that are 0 all over: those of walls, or of other layers or slices."""
    if not isinstance(learner, Linear):
        return np.arange(learner.unit_count)
    places, basis = run.compiled.space.places, learner.basis
    if basis.active == basis.count:
        return np.arange(basis.count)
    states = np.arange(layer * places, (layer + 1) * places)
    if isinstance(run.world, TableWorld) and len(shown) > 1:
        states = shown[shown != NOWHERE]
    used = np.zeros(basis.count, bool)
    used[basis.ids_of(states)[basis.values_of(states) != 0]] = True
    return np.flatnonzero(used)


def _name_of(learner: Approximating, unit: int) -> str:
    if isinstance(learner, Linear):
        return f"x{unit + 1}"  # many fonts have only some of the subscripts
    ends = np.cumsum(learner.representation.layers)
    layer = int(np.searchsorted(ends, unit, "right"))
    number = unit + 1 - (ends[layer - 1] if layer else 0)
    return f"{layer + 1}.{number}"


def _states_shown(world: World, fixed: tuple[int, ...] | None, layer: int) -> Ints:
    """Return the states of a small map, in rows and columns as the panes have them."""
    if not isinstance(world, TableWorld):
        return world.space.states_in((slice(None), slice(None)), layer)
    coordinates = world.coordinates
    if coordinates is None:
        return np.arange(world.space.size)[None]
    if fixed is None or len(fixed) != len(coordinates.axes[2:]):
        starts = [state for state in world.starts if coordinates.placed[state]]
        first = starts[0] if starts else int(coordinates.placed.argmax())
        fixed = tuple(coordinates.indices[first, 2:].tolist())
    states = np.atleast_2d(coordinates.states_in(fixed))
    return states if coordinates.axes[0].downward else states[::-1]


def _stride_for(table: Array) -> int:
    return math.ceil(int(max(table.shape)) / (_LENGTH if len(table) == 1 else _SIDE))


def _sampled(states: Ints, playing: Mask) -> Ints:
    """Return few enough of these. A wall gives way to a neighbour, or it would be a mere speck."""
    stride = _stride_for(states)
    sample = states[::stride, ::stride].copy()
    for down, right in product(range(min(stride, 3)), repeat=2):
        others = states[down::stride, right::stride]
        part = sample[: len(others), : others.shape[1]]
        np.copyto(part, others, where=(part == NOWHERE) | ~playing[part])
    return sample


def _weight_tile(caption: str, weights: Floats, is_map: bool = True) -> Tile:
    stride = 1 if weights.size <= _MOST_WEIGHTS and not is_map else _stride_for(weights)
    shown = weights[::stride, ::stride]
    if shown.size < weights.size:
        caption = tr("{name}: a sample of {count:,}", name=caption, count=weights.size)
    numbers = range(1, weights.shape[1] + 1, stride) if is_map else ()
    return Tile(caption, shown, is_map, tuple(f"{number:,}" for number in numbers))


def weight_tiles(run: Run) -> tuple[Tile, ...]:
    """Return the weights of the estimates on show: by action, or by a network's layer."""
    learner = run.learner
    if not isinstance(learner, Approximating):
        return ()
    name = _shown_table(run, learner)
    weights = learner.weights_for(name)
    if not isinstance(learner, Linear):
        return tuple(
            _weight_tile(_layer_name(number, layer), np.vstack(layer), is_map=False)
            for number, layer in enumerate(weights, 1)
        )
    if weights.ndim == 1:
        return (_weight_tile("w", weights[None]),)
    return tuple(
        _weight_tile(run.world.action_label(action), row[None])
        for action, row in enumerate(weights.T[:_MOST_ACTIONS])
    )


def _layer_name(number: int, layer: tuple[Floats, Floats]) -> str:
    size = max(float(np.abs(part).max()) for part in layer)
    return tr("layer {number}, up to ±{size:.2g}", number=number, size=size)


def few_weights(run: Run) -> Floats | None:
    """Return the weights in a row, if they are few enough to have a curve each."""
    learner = run.learner
    if not isinstance(learner, Linear):
        return None
    name = _shown_table(run, learner)
    if learner.feature_count * learner.columns_of(name) > FEW_WEIGHTS:
        return None
    weights: Floats = learner.weights_for(name).T.ravel()
    return weights


def weight_names(run: Run) -> tuple[str, ...]:
    """Return the names of `few_weights`."""
    learner = run.learner
    assert isinstance(learner, Linear)
    name = _shown_table(run, learner)
    letter = "θ" if name == "preferences" else "w"
    plain = [f"{letter}{subscript(feature)}" for feature in range(learner.feature_count)]
    if len(learner.declared_tables[name].axes) == 1:
        return tuple(plain)
    actions = map(run.world.action_label, range(learner.actions))
    return tuple(f"{each}({action})" for action in actions for each in plain)


def _shown_table(run: Run, learner: Approximating) -> str:
    """Return the main table; the first of two that are averaged; or a lone policy's."""
    if learner.keeps_only_policy(run.mdp):
        return "preferences"
    return learner.averaged[0] if learner.averaged else learner.main_table()
