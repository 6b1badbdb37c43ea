"""What the pictures of a table MDP have in common."""

import numpy as np

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.grid.heat import inks_on, unbounded_colour
from gridstudio.drawing.grid.lettering import DIM, PLAIN
from gridstudio.drawing.grid.sheet import argb
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.style import Style
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.cells import Kind


def colour_states(
    graph: StateGraph,
    which: slice,
    snapshot: Snapshot | None,
    scale: ColourScale | None,
    style: Style,
) -> tuple[Array, Ints]:
    """The colour of each of these states, and the ink that reads on it."""
    terminal = graph.terminal[which]
    if snapshot is None or scale is None:
        plain = argb(style.line if graph.tiled else style.blank)
        colours = np.where(terminal, argb(style.tiles[Kind.PIT]), plain)
        colours[graph.goal[which]] = argb(style.tiles[Kind.GOAL])
        starts = np.isin(np.arange(*which.indices(graph.states)), graph.world.starts)
        return np.where(starts, argb(style.tiles[Kind.START]), colours), np.full(
            len(colours), PLAIN
        )
    values = snapshot.tables.values[which]
    known = np.isfinite(values) & ~terminal & ~snapshot.tables.unvisited[which]
    colours = np.where(known, scale.colours(values, style.dark), argb(style.blank))
    colours[~np.isfinite(values)] = unbounded_colour(style, detailed=False)
    return colours, np.where(known, inks_on(colours), np.where(np.isfinite(values), DIM, PLAIN))


def greedy_actions(graph: StateGraph, snapshot: Snapshot | None) -> Mask | None:
    """Which actions are greedy in each state: none where it was never visited, or all tie."""
    if snapshot is None:
        return None
    best = snapshot.tables.best & graph.allowed & ~snapshot.tables.unvisited[:, None]
    counts = best.sum(axis=1)
    decided: Mask = best & ((counts == 1) | (counts < graph.allowed.sum(axis=1)))[:, None]
    return decided


def focus_of(graph: StateGraph, snapshot: Snapshot | None, hover: int | None) -> int:
    """The one state whose edges show where there are too many."""
    agent = snapshot.agent if snapshot else None
    return next(state for state in (hover, agent, *graph.world.starts[:1], 0) if state is not None)
