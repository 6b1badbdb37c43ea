"""A world's data in its author's spelling: "1/3", an indented map, areas of their own choosing.

`written` is always the data that the author's file holds, and `data` what we would write.
"""

from contextlib import suppress
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.files.toml_text import Data, pack, unpack
from gridstudio.files.worlds.areas import Shape, find_areas, parse_area, places_in
from gridstudio.files.worlds.grid_section import paint_to_dict, read_scheduled
from gridstudio.files.worlds.layers import LAYERS, layer_values
from gridstudio.files.worlds.table_section import listed_rows, table_from_dict, table_to_dict
from gridstudio.files.worlds.toml_patch import paired
from gridstudio.world.cells import blank_cells
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import Rules
from gridstudio.world.table import TableWorld


def respelled(world: World, data: Data, written: Data) -> Data:
    """Return data for `world` that differs from `written` only where the world does."""
    if ("table" in data) != ("table" in written):
        return data
    result = written | {"rules": _rules(world.rules, written.get("rules", {}))}
    result |= {"name": world.name, "description": world.description}
    result["suggested"] = data.get("suggested", {})
    if isinstance(world, GridWorld):
        result |= _grid(world, data, written)
    else:
        result["table"] = _table(world, written["table"])
    if any(value != written.get(key) for key, value in result.items() if value):
        result["format"] = max(written["format"], data["format"])
    # A section that has been emptied goes, but one that the author left empty stays.
    return {key: value for key, value in result.items() if value or written.get(key) == value}


def _merged(written: Any, meant: Any, wanted: Any) -> Any:
    """Return `wanted`, spelt as `written` wherever it agrees with what that `meant`."""
    if meant == wanted:
        return written
    if all(isinstance(each, list) for each in (written, meant, wanted)):
        if len(written) == len(meant):
            return [
                wanted[j] if i is None else _merged(written[i], meant[i], wanted[j])
                for i, j in paired(meant, wanted)
                if j is not None
            ]
    elif all(isinstance(each, dict) for each in (written, meant, wanted)):
        return {
            key: _merged(written.get(key), meant.get(key), value)
            for key, value in wanted.items()
            if key in written or meant.get(key) != value
        }
    return wanted


def _rules(rules: Rules, written: Data) -> Data:
    meant, result = Rules().changed(**written).as_dict(), dict(written)
    for name, value in rules.as_dict().items():
        if value != meant[name]:
            keys = [key for key in written if key.strip().lower().replace("-", "_") == name]
            result[keys[-1] if keys else name] = "unset" if value is None else value
    return result


def _table(world: TableWorld, written: Data) -> Data:
    def spelled(table: TableWorld) -> Data:
        """Return a table's data, with its transitions listed if the author lists them."""
        data = table_to_dict(table)
        if "transitions" in written and data.pop("packed", None):
            data |= {"states": list(table.state_names), "transitions": listed_rows(table)}
        return data

    meant, wanted = spelled(table_from_dict(written)), spelled(world)
    result: Data = _merged(written, meant, wanted)
    if result is written:
        return result
    # Names that the file leaves out are taken from the rows, which may no longer give them.
    for more in ({}, {key: wanted[key] for key in ("states", "actions") if key in wanted}):
        with suppress(InputError):
            if spelled(table_from_dict(more | result)) == wanted:
                return more | result
    return wanted


def _grid(world: GridWorld, data: Data, written: Data) -> Data:
    shape, cells = (world.rows, world.cols), world.cells.reshape(-1)
    result: Data = {"map": _map(data["map"], written["map"]), "packed": {}}
    for name in LAYERS:
        result[name], packed = _layer(name, cells, shape, data, written)
        if packed:
            result["packed"][name] = packed
    entries = written.get("schedule", [])
    meant = [_as_we_write(entry, shape) for entry in entries]
    wanted = data.get("schedule", [])
    # An author may cut an edit into other areas than we do, so it is kept whole or not at all.
    result["schedule"] = [
        entries[i] if i is not None and meant[i] == wanted[j] else wanted[j]
        for i, j in paired(meant, wanted)
        if j is not None
    ]
    return result


def _map(wanted: str, written: str) -> str:
    """The map with the author's indent, empty lines and small letters."""
    rows, lines = wanted.split(), written.split("\n")
    filled = [at for at, line in enumerate(lines) if line.strip()]
    if len(filled) != len(rows) or len(lines[filled[0]].strip()) != len(rows[0]):
        first = lines[filled[0]]
        indent = first[: len(first) - len(first.lstrip())]
        lines[filled[0] : filled[-1] + 1] = [indent + row for row in rows]
        return "\n".join(lines)
    for at, row in zip(filled, rows, strict=True):
        old = lines[at].strip()
        if old != row and old != old.upper():
            row = "".join(a if a.upper() == b.upper() else b for a, b in zip(old, row, strict=True))
        if old != row:
            lines[at] = lines[at].replace(old, row)
    return "\n".join(lines)


def _layer(name: str, cells: Array, shape: Shape, data: Data, written: Data) -> tuple[Data, str]:
    """A layer's `area = value` lines, and its packed text or ""."""
    layer, ours = LAYERS[name], (data.get(name, {}), data.get("packed", {}).get(name, ""))
    lines, packed = written.get(name, {}), written.get("packed", {}).get(name, "")
    if not lines and packed in ("", ours[1]):
        return ours
    unnamed = layer.present(cells)
    values = layer_values(name, cells, np.flatnonzero(unnamed), shape)
    nothing = blank_cells(1)[layer.fields].astype(layer.dtype)
    spellings: dict[tuple[Any, ...], Any] = {}
    kept, places_kept = {}, np.zeros(len(cells), bool)
    for area, typed in lines.items():
        # Once the map has shrunk, an area or a teleport's target may be off it.
        with suppress(InputError):
            spellings.setdefault(meant := layer.parse(typed, shape), typed)
            places = places_in(parse_area(area, shape), shape)
            value, present = values[places[0]], unnamed[places].all()
            if (values[places] == value).all():
                if value.item() == meant and (present or meant == nothing.item()):
                    kept[area] = typed
                elif present:
                    kept[area] = layer.spell(*value.item())
            places_kept[places] = area in kept
    with suppress(InputError):
        stored = unpack({name: packed}, name, layer.dtype, len(cells))
        if stored[~places_kept].tobytes() == values[~places_kept].tobytes():
            return kept, packed
    rest = np.flatnonzero(unnamed & ~places_kept)
    areas = find_areas(rest, values.take(rest), shape, stack=True)
    if areas is None:
        return kept, ours[1] or pack(values)
    added = {area: spellings.get(value, layer.spell(*value)) for area, value in areas.items()}
    return kept | added, ""


def _as_we_write(entry: Data, shape: Shape) -> Data | None:
    """A scheduled edit in our spelling, or None if the map has no room for it any more."""
    try:
        step, paint = read_scheduled(entry, shape)
    except InputError:
        return None
    return {"step": step} | paint_to_dict(paint, shape)
