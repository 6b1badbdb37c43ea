"""Runs to which everything has happened, and ways to tell whether two are the same."""

import numpy as np

from gridstudio.files.runs.export import FILES
from gridstudio.runs.debug.steering import steer
from gridstudio.runs.run import Run
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.edits import Replace, SetRules
from gridstudio.world.grid import GridWorld, Paint, Scheduled


def paint(row, col, kind):
    return Paint(np.array([row]), np.array([col]), cells_of(np.array([kind])))


def eventful_run(name, seed=3, slip=0.2):
    """Edited, resized, steered and retuned, with a scheduled edit on the way."""
    world = GridWorld.from_rows("S..*", ".#..", "...G", gamma=0.9, slip=slip)
    world.schedule = (Scheduled(30, paint(0, 2, Kind.WALL)),)
    run = Run(world, name, seed=seed)
    run.advance(ticks=41)
    run.edit(paint(1, 1, Kind.FLOOR), SetRules(run.world.rules.changed(step_reward=-0.5)))
    run.advance(ticks=23)
    if run.algorithm.moves:
        run.set_parameters(step_cap=25)
        for action in (2, 1, 1):
            run.change(steer(run, action))
            run.advance(steps=1)
    run.advance(ticks=17)
    run.edit(Replace(GridWorld.from_rows("S..", "..G", gamma=0.9, slip=slip)))
    run.advance(ticks=9)
    return run


def assert_same_run(one, other):
    assert one.world == other.world
    assert one.parameters == other.parameters
    (numbers, tables), (other_numbers, other_tables) = one.learner.save(), other.learner.save()
    np.testing.assert_equal(numbers, other_numbers)
    np.testing.assert_equal(tables, other_tables)


def files_in(folder):
    return {name: (folder / name).read_bytes() for name in FILES}
