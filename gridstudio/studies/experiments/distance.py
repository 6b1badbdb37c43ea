"""How far a table is from the exact values."""

import math

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.kernel import kernel


@kernel
def rms_errors(tables: Floats, exact: Floats) -> Floats:
    """Return each table's RMS error of its rows' largest entries, leaving out NaNs in `exact`."""
    errors = np.empty(len(tables))
    for each in range(len(tables)):
        total, count = 0.0, 0
        for state in range(len(exact)):
            if not math.isnan(exact[state]):
                value = tables[each, state, 0]
                for action in range(1, tables.shape[2]):
                    value = max(value, tables[each, state, action])
                total += (value - exact[state]) * (value - exact[state])
                count += 1
        errors[each] = math.sqrt(total / count) if count else math.nan
    return errors
