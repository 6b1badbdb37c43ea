"""Changes to a world. The editor undoes them and a run records them."""

from dataclasses import dataclass

from gridstudio.world.grid import GridWorld, Paint
from gridstudio.world.rules import Rules
from gridstudio.world.table import Positions, TableWorld

World = GridWorld | TableWorld


@dataclass(frozen=True)
class SetRules:
    rules: Rules


@dataclass(frozen=True)
class Replace:
    """A whole new world of the same class: a resized grid, or an edited table.

    What was in cell (row, col) is now in (row, col) + `shift`.
    """

    world: World
    shift: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class MoveStates:
    """Where a table MDP's states are drawn. No run sees this edit, and no other moves a state."""

    positions: Positions


Edit = Paint | SetRules | Replace | MoveStates


def apply_edit(world: World, edit: Edit) -> Edit:
    """Change `world` in place, and return the edit that undoes the change."""
    if isinstance(edit, Paint):
        assert isinstance(world, GridWorld)
        before = world.cells[edit.rows, edit.cols]
        world.cells[edit.rows, edit.cols] = edit.cells
        return Paint(edit.rows, edit.cols, before)
    if isinstance(edit, SetRules):
        undo, world.rules = SetRules(world.rules), edit.rules
        return undo
    if isinstance(edit, MoveStates):
        assert isinstance(world, TableWorld)
        moved_from, world.positions = world.positions, edit.positions
        return MoveStates(moved_from)
    assert type(edit.world) is type(world)
    previous = world.copy()
    vars(world).update(vars(edit.world.copy()), source_text=world.source_text)
    if isinstance(world, TableWorld) and isinstance(previous, TableWorld):
        placed, names = {**world.positions, **previous.positions}, world.state_names
        world.positions = {name: placed[name] for name in names if name in placed}
    return Replace(previous, (-edit.shift[0], -edit.shift[1]))
