"""What a world file keeps beside the map: wind, teleports, single rewards, colours and so on.

A layer is a section of `area = value` lines or, where that would be long, one packed array.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD, MAX_WIND
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import later, tr
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, damaged, field, pack, unpack
from gridstudio.files.worlds.areas import Shape, find_areas, parse_area, parse_cell, places_in
from gridstudio.world.cells import (
    CELL,
    COLOURS,
    DIRECTIONS,
    MAX_GROUP,
    WEIGHTS,
    Kind,
    Variants,
    has_variants,
)
from gridstudio.world.moves import DIRECTION_NAMES

_DIRECTION = Parameter("direction", "", "", "up", choices=dict.fromkeys(DIRECTION_NAMES, ""))
_WIND = Parameter("direction", "", "", "up", choices=dict.fromkeys(DIRECTION_NAMES[:4], ""))
_STRENGTH = Parameter("strength", "", "", 1, low=0, high=MAX_WIND)
_GROUP = Parameter("group", "", "", 1, low=0, high=MAX_GROUP)
REWARD = Parameter("reward", "", "", 0.0, low=-MAX_REWARD, high=MAX_REWARD)
_NOISE = Parameter("noise", "", "", 0.0, low=0, high=MAX_REWARD)


class _Layer(NamedTuple):
    title: str  # in messages
    fields: list[str]  # of `CELL`
    present: Callable[[Array], Mask]
    valid: Callable[[Array, Shape], Mask]
    spell: Callable[..., Any]  # from the fields' values
    parse: Callable[[Any, Shape], tuple[Any, ...]]  # to the fields' values
    since: int = 1  # the first format of world files that has it
    variants: Variants | None = None  # if so, only the kinds with these have the layer

    @property
    def dtype(self) -> np.dtype[np.void]:
        return np.dtype([(name, CELL[name]) for name in self.fields])


def _parse_wind(typed: Any, shape: Shape) -> tuple[int, int]:
    words = str(typed).split(maxsplit=1) or [""]
    direction = DIRECTION_NAMES.index(str(_WIND.parse(words[0])))
    strength = _STRENGTH.parse_int(words[1]) if words[1:] else 1
    return (direction, strength) if strength else (0, 0)


def _parse_arrows(typed: Any, shape: Shape) -> tuple[int]:
    words = typed if isinstance(typed, list) else str(typed).replace(",", " ").split()
    return (sum({1 << DIRECTION_NAMES.index(str(_DIRECTION.parse(word))) for word in words}),)


def _valid_targets(cells: Array, shape: Shape) -> Mask:
    row, col = cells["target_row"], cells["target_col"]
    valid: Mask = (row >= 0) & (row < shape[0]) & (col >= 0) & (col < shape[1])
    valid |= (row == -1) & (col == -1)
    return valid


def _variant_layer(title: str, variants: Variants) -> _Layer:
    """The layer of the cells that have other than the first of these variants."""
    values: Sequence[Any] = variants.values
    if isinstance(values, range):
        typed = Parameter(variants.name, "", "", values[0], low=values[0], high=values[-1])
    else:
        typed = Parameter(variants.name, "", "", values[0], choices=dict.fromkeys(values, ""))
    return _Layer(
        title,
        ["variant"],
        lambda cells: has_variants(cells["kind"], variants) & (cells["variant"] > 0),
        lambda cells, _: cells["variant"] < len(values),
        values.__getitem__,
        lambda text, _: (values.index(typed.parse(text)),),
        since=2,
        variants=variants,
    )


LAYERS = {
    "wind": _Layer(
        later("wind"),
        ["wind_direction", "wind_strength"],
        lambda cells: cells["wind_strength"] > 0,
        lambda cells, _: (cells["wind_direction"] < 4) & (cells["wind_strength"] <= MAX_WIND),
        lambda direction, strength: f"{DIRECTION_NAMES[direction]} {strength}",
        _parse_wind,
    ),
    "teleports": _Layer(
        later("teleports"),
        ["target_row", "target_col"],
        lambda cells: cells["kind"] == Kind.TELEPORT.value,
        _valid_targets,
        lambda row, col: f"{row},{col}",
        parse_cell,
    ),
    "rewards": _Layer(
        later("rewards of single cells"),
        ["reward"],
        lambda cells: ~np.isnan(cells["reward"]),
        lambda cells, _: ~(np.abs(cells["reward"]) > MAX_REWARD),
        float,
        lambda typed, _: (REWARD.parse(typed),),
    ),
    "noise": _Layer(
        later("the noise of single cells"),
        ["reward_sd"],
        lambda cells: ~np.isnan(cells["reward_sd"]),
        lambda cells, _: ~((cells["reward_sd"] < 0) | (cells["reward_sd"] > MAX_REWARD)),
        float,
        lambda typed, _: (_NOISE.parse(typed),),
        since=2,
    ),
    "arrows": _Layer(
        later("painted arrows"),
        ["arrows"],
        lambda cells: cells["arrows"] > 0,
        lambda cells, _: cells["arrows"] < 1 << len(DIRECTION_NAMES),
        lambda bits: " ".join(name for bit, name in enumerate(DIRECTION_NAMES) if bits >> bit & 1),
        _parse_arrows,
    ),
    "colours": _variant_layer(later("the colours of keys and doors"), COLOURS),
    "weights": _variant_layer(later("the weights of starts"), WEIGHTS),
    "groups": _Layer(
        later("painted groups"),
        ["group"],
        lambda cells: cells["group"] > 0,
        lambda cells, _: cells["group"] <= MAX_GROUP,
        int,
        lambda typed, _: (_GROUP.parse(typed),),
        since=3,
    ),
}
# An edit has no map, whose symbols would say where its one-way cells point.
PAINT_LAYERS = LAYERS | {"directions": _variant_layer("", DIRECTIONS)}


def layers_to_dict(
    cells: Array, shape: Shape, places: Ints | None = None, progress: Progress = no_progress
) -> Data:
    """The layers of a flat array of cells, which are at `places` or else fill the map."""
    data: Data = {}
    packed, layers = {}, LAYERS if places is None else PAINT_LAYERS
    for done, (name, layer) in enumerate(layers.items()):
        progress(done / len(layers))
        slots = np.flatnonzero(layer.present(cells))
        if not len(slots):
            continue
        values = layer_values(name, cells, slots, shape)
        where = slots if places is None else places[slots]
        areas = find_areas(where, values.take(slots), shape, stack=True)
        if areas is None:
            packed[name] = pack(values)
        else:
            data[name] = {area: layer.spell(*value) for area, value in areas.items()}
    return (data | {"packed": packed}) if packed else data


def layer_values(name: str, cells: Array, slots: Ints, shape: Shape) -> Array:
    """A layer's fields for every cell, as a file holds them. It is present in `slots`."""
    layer = PAINT_LAYERS[name]
    values: Array = cells[layer.fields].astype(layer.dtype)
    if layer.variants:
        values["variant"][~has_variants(cells["kind"], layer.variants)] = 0
    if name == "teleports":
        # A target beyond the edge acts as the nearest cell, and a file may not name it.
        for axis, size in zip(layer.fields, shape, strict=True):
            values[axis][slots] = values[axis][slots].clip(0, size - 1)
    return values


def read_layers(
    data: Mapping[str, Any], cells: Array, shape: Shape, slots_of: Callable[[Ints], Ints]
) -> None:
    """Fill in a flat array of cells that have their kinds. `slots_of` finds places in it."""
    packed = field(data, "packed", dict, {})
    for name, layer in PAINT_LAYERS.items():
        if name in packed:
            values = unpack(packed, name, layer.dtype, len(cells))
            if not layer.valid(values, shape).all():
                raise damaged(name)
            slots = has_variants(cells["kind"], layer.variants) if layer.variants else slice(None)
            cells[layer.fields][slots] = values[slots]
        for places, value in read_areas(data, name, shape, layer.parse):
            if layer.variants:
                _check_kinds(name, cells["kind"][slots_of(places)], places, shape, layer.variants)
            cells[layer.fields][slots_of(places)] = value
    teleports = cells["target_row"] >= 0
    kinds = cells["kind"]
    if not np.isin(kinds[teleports], (Kind.FLOOR, Kind.TELEPORT)).all():
        raise InputError(tr("A cell under [teleports] must be floor ('.') in the map."))
    if (kinds[~teleports] == Kind.TELEPORT.value).any():
        raise InputError(tr("A teleport needs a target under [teleports]."))
    kinds[teleports] = Kind.TELEPORT


def _check_kinds(name: str, kinds: Array, places: Ints, shape: Shape, variants: Variants) -> None:
    if (lacking := ~has_variants(kinds, variants)).any():
        row, col = divmod(int(places[lacking][0]), shape[1])
        fitting = (tr(kind.traits.name) for kind in Kind if kind.traits.variants is variants)
        raise InputError(
            tr(
                "({row},{col}) is under [{section}], which is only for these cells: {kinds}.",
                row=row,
                col=col,
                section=name,
                kinds=", ".join(fitting),
            )
        )


def read_areas(
    data: Mapping[str, Any], section: str, shape: Shape, parse: Callable[[Any, Shape], Any]
) -> Iterator[tuple[Ints, Any]]:
    """The places and the value of each `area = value` line of a section."""
    # Pages of zeros cost nothing until they are touched.
    named = np.zeros(shape[0] * shape[1] if section in data else 0, bool)
    for area, typed in field(data, section, dict, {}).items():
        with at(f'[{section}] "{area}"'):
            places = places_in(parse_area(area, shape), shape)
            if named[places].any():
                raise InputError(tr("An earlier line already names one of these cells."))
            named[places] = True
            value = parse(typed, shape)
        yield places, value
