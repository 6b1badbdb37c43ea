"""Kernels check no bounds, so what a file says of a learner's state is checked here first."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import Checks, Learner
from gridstudio.engine.state import Number, Scalar, Table
from gridstudio.mdp.model import Mdp

_LARGEST_COUNT = 2**62


def damaged(name: str) -> InputError:
    return InputError(tr("The saved run is damaged: '{name}' does not fit the rest.", name=name))


def checked_numbers(state: type[Learner], saved: Mapping[str, Any]) -> dict[str, Scalar]:
    """Return every variable's value, each of the right type and size. A missing one starts anew."""
    declared = state.variables()
    for name, value in saved.items():
        if name not in declared or not _fits(declared[name], value):
            raise damaged(name)
    return {name: saved.get(name, each.start) for name, each in declared.items()}


def _fits(declared: Number, value: Any) -> bool:
    if type(value) is not type(declared.start):
        return False
    if type(value) is not int:
        return True
    # A number that the block's field cannot hold comes back as another.
    is_held = declared.c_type(value).value == value
    return is_held and (declared.most is None or min(declared.start, 0) <= value <= declared.most)


def validate(learner: Learner, mdp: Mdp) -> None:
    """Refuse a state with which a kernel could loop for ever or leave its tables."""
    tables = [each for each in learner.declared_tables.items() if not each[1].given]
    for checks in (*(_table(learner, mdp, *each) for each in tables), learner.validate(mdp)):
        for name, holds in checks:
            if not holds:
                raise damaged(name)


def _table(learner: Learner, mdp: Mdp, name: str, declared: Table) -> Checks:
    if declared.used:
        yield declared.used, getattr(learner, declared.used) <= len(getattr(learner, name))
    rows = learner.rows_in_use(name)
    if declared.below:
        yield name, (rows < getattr(learner, declared.below) + int(declared.from_one)).all()
    elif declared.dtype is np.int64:  # counts and times
        yield name, rows.min(initial=0) >= 0 and rows.max(initial=0) <= _LARGEST_COUNT
    elif declared.learned and rows.ndim == 2:
        yield name, rules_out_missing(rows, mdp.allowed)
    elif declared.learned or declared.finite:
        yield name, np.isfinite(rows).all()


def are_distinct(ids: Array) -> bool:
    return bool(np.diff(np.sort(ids)).all())


def rules_out_missing(scores: Array, allowed: Mask) -> bool:
    """Whether exactly the missing actions score minus infinity, so that none is ever chosen."""
    return bool(np.where(allowed, np.isfinite(scores), scores == -np.inf).all())
