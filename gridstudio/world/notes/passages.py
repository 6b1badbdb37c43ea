"""The notes on keys, doors and one-way cells."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import later, tr
from gridstudio.world.cells import COLOUR_NAMES, Kind
from gridstudio.world.compile import most_flowers
from gridstudio.world.edits.inks import Ink, kind_ink, paint_between
from gridstudio.world.grid import GridWorld, Paint
from gridstudio.world.moves import OFFSETS
from gridstudio.world.notes.common import Note, named
from gridstudio.world.notes.repairs import Fix, painting
from gridstudio.world.notes.survey import Survey

_FLOOR = kind_ink(Kind.FLOOR)
_MOST_TRIED = 3  # one-way cells, each on its own, as the way out of a trap
_BEHIND_ITS_OWN = later("The {colour} key lies behind its own door: {places}.")
_BEHIND_ANOTHER = later("The {colour} key lies behind a door whose key is locked away: {places}.")


def too_many_keys(world: GridWorld, error: InputError) -> Note:
    space = world.space
    spare = space.key_colours[most_flowers(space) :]
    cells = np.concatenate([_coloured(world, kind, *spare) for kind in (Kind.KEY, Kind.DOOR)])
    fix = Fix(tr("Remove these keys and doors"), painting(world, cells, _FLOOR))
    return Note("too-many-keys", str(error), cells, fix)


def on_doors(survey: Survey) -> list[Note | None]:
    """The notes on doors that never open. Each names one colour, and its fix mends them all."""
    return [_fixing_all(find, survey) for find in (_door_without_key, _locked_in_key)]


def _fixing_all(find: Callable[[GridWorld, Survey], Note | None], survey: Survey) -> Note | None:
    world, mended, fixes = _grid(survey), survey, 0
    first = note = find(world, survey)
    while note and note.fix and fixes < len(COLOUR_NAMES):
        mended, fixes = mended.after(note.fix.edit), fixes + 1
        note = find(_grid(mended), mended)
    if not first or fixes < 2:
        return first
    edit = paint_between(world.cells, _grid(mended).cells)
    return replace(first, fix=Fix(tr("Let every door be opened"), edit))


def _grid(survey: Survey) -> GridWorld:
    assert isinstance(survey.world, GridWorld)
    return survey.world


def _door_without_key(world: GridWorld, survey: Survey) -> Note | None:
    for colour in range(len(COLOUR_NAMES)):
        doors = _coloured(world, Kind.DOOR, colour)
        if len(doors) and colour not in world.space.key_colours:
            text = tr(
                "There is no {colour} key, so this door is only a wall: {places}.",
                colour=tr(COLOUR_NAMES[colour]),
                places=named(world, doors),
            )
            return Note("door-without-key", text, doors, _way_to_open(world, survey, colour))
    return None


def _locked_in_key(world: GridWorld, survey: Survey) -> Note | None:
    """The note on a key that only doors of its own colour, or of each other's, keep from reach."""
    lost = [colour for colour in world.space.key_colours if not _is_found(survey, colour)]
    for opened in [[colour] for colour in lost] + ([lost] if len(lost) > 1 else []):
        if not len(doors := _coloured(world, Kind.DOOR, *opened)):
            continue
        # Without the other lost keys, their doors stay shut.
        others = _coloured(world, Kind.KEY, *set(lost) - set(opened))
        after = survey.after(painting(world, np.concatenate([doors, others]), _FLOOR))
        for colour in (colour for colour in opened if _is_found(after, colour)):
            keys = _coloured(world, Kind.KEY, colour)
            text = tr(
                _BEHIND_ITS_OWN if len(opened) == 1 else _BEHIND_ANOTHER,
                colour=tr(COLOUR_NAMES[colour]),
                places=named(world, keys),
            )
            return Note("key-behind-door", text, keys, _way_to_open(world, survey, colour))
    return None


def one_way_trap(world: GridWorld, survey: Survey) -> Note | None:
    one_ways = world.find(Kind.ONE_WAY)
    if not len(one_ways) or not survey.can_ever_end or not survey.trapped.any():
        return None
    trap = survey.cells(survey.trapped)
    entrances = _beside(world, one_ways, trap)
    fixes = (
        Fix(tr("Make it two-way"), painting(world, cells, _FLOOR))
        for cells in (*entrances[:_MOST_TRIED, None], entrances, one_ways)
        if len(cells)
    )
    # If no such edit frees the agent, something else is to blame.
    if not (fix := survey.first_that_works(fixes, lambda after: after.trapped.any())):
        return None
    text = tr(
        "One-way cells lead into a trap, from which the episode cannot end: {places}.",
        places=named(world, trap),
    )
    return Note("one-way-trap", text, trap, fix)


def _coloured(world: GridWorld, kind: Kind, *colours: int) -> Ints:
    """The places of the keys, or the doors, of these colours."""
    places = world.find(kind)
    return places[np.isin(world.cells["variant"].flat[places], colours)]


def _is_found(survey: Survey, colour: int) -> bool:
    return bool(survey.reached[_coloured(_grid(survey), Kind.KEY, colour)].any())


def _way_to_open(world: GridWorld, survey: Survey, colour: int) -> Fix | None:
    """A fix that puts this colour's key within reach, or else takes its doors away."""
    return survey.first_that_works(
        _key_moves(world, survey, colour), lambda after: not _is_found(after, colour)
    ) or Fix(tr("Remove the door"), painting(world, _coloured(world, Kind.DOOR, colour), _FLOOR))


def _key_moves(world: GridWorld, survey: Survey, colour: int) -> Iterator[Fix]:
    """Yield the edit that has this colour's only key on the farthest floor within reach."""
    floor = np.flatnonzero(survey.reached & (world.kinds.ravel() == Kind.FLOOR))
    if not len(floor):
        return
    steps = world.space.by_layer(survey.steps)[:, floor]
    cell = floor[[np.where(steps < 0, steps.max(), steps).min(axis=0).argmax()]]
    old, ink = _coloured(world, Kind.KEY, colour)[:1], kind_ink(Kind.KEY, variant=colour)
    if not len(old):
        yield Fix(
            tr("Put its key at {place}", place=named(world, cell)), painting(world, cell, ink)
        )
        return
    key = world.cells.flat[old[0]]
    ink = Ink(ink.fields | {name: key[name] for name in ("reward", "reward_sd")})
    cells = np.concatenate([_FLOOR.on(world.cells.flat[old]), ink.on(world.cells.flat[cell])])
    moved = Paint(*np.divmod(np.concatenate([old, cell]), world.cols), cells)
    yield Fix(tr("Move the key to {place}", place=named(world, cell)), moved)


def _beside(world: GridWorld, places: Ints, region: Ints) -> Ints:
    """Those of `places` that lie in a region or next to it."""
    inside = np.zeros((world.rows + 2, world.cols + 2), bool)
    inside[1:-1, 1:-1].flat[region] = True
    rows, cols = np.divmod(places, world.cols)
    near = [inside[rows + 1 + down, cols + 1 + right] for down, right in OFFSETS]
    return places[np.any(near, axis=0)]
