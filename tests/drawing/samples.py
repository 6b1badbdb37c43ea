"""Worlds, snapshots and pictures for the tests of painters and panes."""

from dataclasses import fields, replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridstudio.drawing.grid.sheet import blank_image
from gridstudio.drawing.pane import paint_pane
from gridstudio.drawing.style import LIGHT
from gridstudio.mdp.exact import solve
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import GridWorld
from gridstudio.world.table import TRANSITION, TableWorld

DRAWN_MAZE = Path(__file__).with_name("worlds") / "drawn-maze.toml"


def snapshot_of(world, tables, region=None, **rest):
    """From tables by state."""
    if isinstance(world, TableWorld):
        return Snapshot(None, tables, **rest)
    region = region or Region(0, 0, world.rows, world.cols)
    states = world.space.states_in(region.slices, region.layer)
    arrays = {field.name: getattr(tables, field.name) for field in fields(tables)}
    cut = {name: each[states] for name, each in arrays.items() if each is not None}
    return Snapshot(region, replace(tables, **cut), **rest)


def solved(world, region=None, **rest):
    exact = solve(world.to_mdp())
    tables = Tables(exact.values, exact.q, exact.mdp.playing, ties=exact.best)
    return snapshot_of(world, tables, region, **rest)


def noise(world, region=None, seed=0, **rest):
    """Random tables, which need no solver."""
    mdp, rng = world.to_mdp(), np.random.default_rng(seed)
    q = np.where(mdp.allowed & mdp.standable[:, None], rng.normal(-9, 3, mdp.allowed.shape), np.nan)
    q[mdp.terminal] = 0
    visits = rng.integers(8, size=mdp.states)
    return snapshot_of(world, Tables(np.fmax.reduce(q, 1), q, mdp.playing, visits), region, **rest)


def maze(side):
    """A binary-tree maze, with rooms on the even rows and columns."""
    kinds = np.full((side, side), Kind.WALL)
    kinds[::2, ::2] = kinds[0] = kinds[:, 0] = Kind.FLOOR
    rows, cols = np.mgrid[2:side:2, 2:side:2]
    up = np.random.default_rng(0).integers(2, size=rows.shape)
    kinds[rows - up, cols - 1 + up] = Kind.FLOOR
    kinds[0, 0], kinds[rows[-1, -1], cols[-1, -1]] = Kind.START, Kind.GOAL
    return GridWorld(cells_of(kinds))


def table_world(states, actions=2, seed=0):
    """Random moves, and a last state that is terminal."""
    rng = np.random.default_rng(seed)
    rows = np.zeros((states - 1) * actions, TRANSITION)
    rows["state"], rows["action"] = np.divmod(np.arange(len(rows)), actions)
    rows["next_state"] = (rows["state"] + rng.integers(-1, 4, len(rows))).clip(0, states - 1)
    rows["probability"], rows["reward"] = 1, -rng.integers(1, 4, len(rows))
    names = tuple(f"s{state}" for state in range(states))
    return TableWorld(names, tuple(f"act {action}" for action in range(actions)), rows, (0,))


def picture(kind, world, snapshot, size=(440, 270), style=LIGHT, ratio=1, **options):
    image = blank_image(round(size[0] * ratio), round(size[1] * ratio), ratio)
    with QPainter(image) as painter:
        paint_pane(painter, QRectF(0, 0, *size), kind, world, snapshot, style, **options)
    return image
