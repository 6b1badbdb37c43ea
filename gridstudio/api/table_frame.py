"""Tables as pandas DataFrames. pandas is optional."""

from collections.abc import Mapping
from typing import Any

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.runs.compiled_world import CompiledWorld


def to_frame(columns: Mapping[str, Any]) -> Any:
    try:
        import pandas
    except ImportError:
        raise InputError(tr("to_frame needs pandas. Install it: pip install pandas")) from None
    return pandas.DataFrame(columns)


def place_columns(compiled: CompiledWorld, states: Ints) -> dict[str, Array]:
    """The columns that say which states these are, headed as in an export."""
    space = compiled.space
    columns = dict(zip(space.axes, space.coordinate_columns(states), strict=True))
    return columns | {"picked": space.layer_of(states)} if space.layers > 1 else columns
