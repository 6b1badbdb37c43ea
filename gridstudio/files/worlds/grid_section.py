"""The part of a world file that describes a painted world, and paint as a file holds it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_SIDE, MAX_STATES, check_size
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.importers.symbols import map_lines
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, damaged, field, pack, unpack
from gridstudio.files.worlds.areas import Shape, find_areas
from gridstudio.files.worlds.layers import (
    LAYERS,
    PAINT_LAYERS,
    layers_to_dict,
    read_areas,
    read_layers,
)
from gridstudio.world.cells import (
    KIND_NAMES,
    MAP_SYMBOLS,
    SYMBOLS,
    Kind,
    blank_cells,
    cells_from_rows,
    map_rows,
)
from gridstudio.world.grid import GridWorld, Paint, Scheduled

GRID_KEYS = ("map", *LAYERS, "packed", "schedule")
_PAINT_KEYS = ("cells", *PAINT_LAYERS, "packed")
_KIND = Parameter("cell", "", "", "floor", choices=dict.fromkeys(KIND_NAMES, ""))
_PLACED = np.dtype([("row", np.uint16), ("col", np.uint16), ("kind", np.uint8)])
_LAST_KIND_OF_FORMAT_1 = Kind.TELEPORT.value
_LARGEST = (MAX_SIDE, MAX_SIDE)


def grid_to_dict(world: GridWorld, progress: Progress) -> Data:
    shape = (world.rows, world.cols)
    _check_painted(sum(len(paint.cells) for _, paint in world.schedule))
    data = {"map": "".join(f"{row}\n" for row in map_rows(world.cells))}
    data |= layers_to_dict(world.cells.reshape(-1), shape, progress=progress)
    schedule = [{"step": int(step)} | paint_to_dict(paint, shape) for step, paint in world.schedule]
    return (data | {"schedule": schedule}) if schedule else data


def grid_format(world: GridWorld) -> int:
    """The lowest format of world files that can hold this world's cells."""
    needed = [1]
    for cells in (world.cells, *(paint.cells for _, paint in world.schedule)):
        newer = (layer for layer in LAYERS.values() if layer.since > 1)
        needed += [layer.since for layer in newer if layer.present(cells).any()]
        if (cells["kind"] > _LAST_KIND_OF_FORMAT_1).any():
            needed.append(2)
    return max(needed)


def grid_from_dict(data: Mapping[str, Any]) -> GridWorld:
    cells = _read_map(field(data, "map", str))
    shape = (cells.shape[0], cells.shape[1])
    check_keys(field(data, "packed", dict, {}), list(LAYERS))
    read_layers(data, cells.reshape(-1), shape, lambda places: places)
    schedule, painted = [], 0
    for entry in field(data, "schedule", list, []):
        with at("[[schedule]]"):
            schedule.append(read_scheduled(entry, shape))
        painted += len(schedule[-1].paint.cells)
        _check_painted(painted)
    return GridWorld(cells, tuple(schedule))


def _check_painted(count: int) -> None:
    if not 0 <= count <= MAX_STATES:
        raise InputError(
            tr("The edits paint more than the limit of {limit:,} cells.", limit=MAX_STATES)
        )


def _read_map(text: str) -> Array:
    lines = map_lines(text)
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    rows = [line[indent:].rstrip() for line in lines if line.strip()]
    check_size(len(rows), max(map(len, rows), default=0))
    allowed = "".join(MAP_SYMBOLS).upper() + "".join(MAP_SYMBOLS).lower()
    for index, row in enumerate(rows):
        if stray := row.lstrip(allowed):
            raise InputError(
                tr(
                    "Row {row} of the map has the symbol '{symbol}'. A world file uses: {symbols}",
                    row=index,
                    symbol=stray[0],
                    symbols=" ".join(MAP_SYMBOLS),
                )
            )
        if len(row) != len(rows[0]):
            raise InputError(
                tr(
                    "Row {row} of the map has {count} cells, but row 0 has {first}.",
                    row=index,
                    count=len(row),
                    first=len(rows[0]),
                )
            )
    return cells_from_rows(rows)


def read_scheduled(entry: Any, shape: Shape) -> Scheduled:
    if not isinstance(entry, dict):
        raise InputError(tr("Each scheduled edit must be a section of its own."))
    check_keys(entry, ("step", *_PAINT_KEYS))
    step = field(entry, "step", int)
    if not 0 <= step < 2**63:
        raise InputError(tr("'step' must be a count of steps, 0 or more."))
    paint = {key: value for key, value in entry.items() if key != "step"}
    return Scheduled(step, paint_from_dict(paint, shape))


def paint_to_dict(paint: Paint, shape: Shape = _LARGEST) -> Data:
    places = paint.rows.astype(np.intp) * shape[1] + paint.cols
    layers = layers_to_dict(paint.cells, shape, places)
    areas = find_areas(places, paint.cells["kind"], shape, stack=False)
    if areas is not None:
        return {"cells": {area: KIND_NAMES[kind] for area, kind in areas.items()}} | layers
    placed = np.empty(len(places), _PLACED)
    placed["row"], placed["col"], placed["kind"] = paint.rows, paint.cols, paint.cells["kind"]
    packed = {"count": len(placed), "cells": pack(placed)} | layers.get("packed", {})
    return layers | {"packed": packed}


def paint_from_dict(data: Mapping[str, Any], shape: Shape = _LARGEST) -> Paint:
    check_keys(data, _PAINT_KEYS)
    places, kinds = _read_places(data, shape)
    order = np.argsort(places, kind="stable")
    ordered = places[order]
    if (ordered[1:] == ordered[:-1]).any():
        raise damaged("cells")

    def slots_of(wanted: Ints) -> Ints:
        found = ordered.searchsorted(wanted)
        if found.max() >= len(ordered) or (ordered[found] != wanted).any():
            raise InputError(tr("Every cell that an edit changes must be listed under 'cells'."))
        return order[found]

    cells = blank_cells(len(places))
    cells["kind"] = kinds
    read_layers(data, cells, shape, slots_of)
    return Paint(places // shape[1], places % shape[1], cells)


def _read_places(data: Mapping[str, Any], shape: Shape) -> tuple[Ints, Array]:
    packed = field(data, "packed", dict, {})
    check_keys(packed, ("count", "cells", *PAINT_LAYERS))
    if "cells" in packed:
        count = field(packed, "count", int)
        _check_painted(count)
        placed = unpack(packed, "cells", _PLACED, count)
        row, col, kind = placed["row"], placed["col"], placed["kind"]
        if ((row >= shape[0]) | (col >= shape[1]) | (kind >= len(Kind))).any():
            raise damaged("cells")
        return row.astype(np.intp) * shape[1] + col, kind
    field(data, "cells", dict)
    areas = list(read_areas(data, "cells", shape, _parse_kind))
    places = np.concatenate([np.empty(0, np.intp), *(area for area, _ in areas)])
    kinds = np.array([kind for _, kind in areas], np.uint8)
    return places, kinds.repeat([len(area) for area, _ in areas])


def _parse_kind(typed: Any, shape: Shape) -> int:
    symbol = str(typed).upper()
    return SYMBOLS[symbol] if symbol in SYMBOLS else KIND_NAMES.index(str(_KIND.parse(typed)))
