"""The options that change a world as it is read: --like, --gamma, --set, --start and --goal."""

from collections.abc import Mapping
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value, parse_all
from gridstudio.core.text import tr
from gridstudio.files.safe import at
from gridstudio.files.worlds.areas import parse_cell
from gridstudio.files.worlds.presets import load_preset
from gridstudio.files.worlds.table_section import Names
from gridstudio.world.cells import KIND_NAMES, Kind
from gridstudio.world.edits import World
from gridstudio.world.edits.inks import kind_ink
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import RULES
from gridstudio.world.table import TableWorld

# "row,col", a pair, or the name of a table's state.
Place = str | tuple[int, int] | None


def apply_options(
    world: World,
    *,
    like: str | None = None,
    gamma: float | str | None = None,
    start: Place = None,
    goal: Place = None,
    rules: Mapping[str, Any] = {},
) -> list[str]:
    """Change `world` in place, and return notes on what that replaced."""
    if like is not None:
        model = load_preset(like)
        if type(model) is not type(world):
            raise InputError(tr("A grid and a table MDP cannot take each other's rules."))
        world.rules = model.rules
    before = world.rules
    if gamma is not None:
        world.rules = world.rules.changed(gamma=gamma)
    if isinstance(world, TableWorld) and world.constants:
        rules = _set_constants(world, rules)
    world.rules = world.rules.changed(**rules)
    if isinstance(world, GridWorld):
        return _move_ends(world, {Kind.START: start, Kind.GOAL: goal})
    if goal is not None or world.rules != before.changed(gamma=world.gamma):
        raise InputError(tr("Of a table MDP, only gamma and the start can be set."))
    if start is not None:
        _start_table(world, str(start))
    return []


def _set_constants(world: TableWorld, rules: Mapping[str, Any]) -> dict[str, Value]:
    """Build the table again with the constants among `rules`, and return the rest."""
    assert world.built
    declared = (*world.built.builder.constants, *(each for each in RULES if world.obeys(each.name)))
    given = parse_all(declared, rules, tr(world.name) or tr("A world"))
    constants = {name: given.pop(name) for name in world.constants if name in given}
    vars(world).update(vars(world.with_constants(**constants)))
    return given


def _start_table(world: TableWorld, name: str) -> None:
    with at(tr("start")):
        world.starts, world.start_weights = (Names(list(world.state_names)).number(name),), ()


def _move_ends(world: GridWorld, typed: dict[Kind, Place]) -> list[str]:
    places = {}
    for kind, place in typed.items():
        if place is not None:
            with at(tr(KIND_NAMES[kind])):
                row, col = places[kind] = parse_cell(place, (world.rows, world.cols))
                if world.kinds[row, col] == Kind.WALL:
                    raise InputError(tr("({row},{col}) is a wall.", row=row, col=col))
    # An end that stays where it is keeps its own reward.
    for kind, place in places.items():
        old = world.kinds == kind.value
        old[place] = False
        world.cells[old] = kind_ink(Kind.FLOOR).on(world.cells[old])
    notes = []
    for kind, (row, col) in places.items():
        was = Kind(world.kinds[row, col])
        if was in typed and was != kind and (was in places or len(world.find(was)) == 1):
            raise InputError(
                tr("The start and the goal cannot both be at ({row},{col}).", row=row, col=col)
            )
        if was not in (kind, Kind.FLOOR):
            notes.append(
                tr(
                    "The {new} replaces the {old} at ({row},{col}).",
                    new=tr(KIND_NAMES[kind]),
                    old=tr(KIND_NAMES[was]),
                    row=row,
                    col=col,
                )
            )
            world.cells[row, [col]] = kind_ink(Kind.FLOOR).on(world.cells[row, [col]])
        world.kinds[row, col] = kind
    return notes
