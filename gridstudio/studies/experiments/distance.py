"""How far a table is from the exact values."""

import math

from gridstudio.core.arrays import Floats
from gridstudio.core.kernel import kernel


@kernel
def rms_error(table: Floats, exact: Floats) -> float:
    """Return the RMS error of each row's largest entry, leaving out NaNs in `exact`."""
    total, count = 0.0, 0
    for state in range(len(exact)):
        if not math.isnan(exact[state]):
            value = table[state, 0]
            for action in range(1, table.shape[1]):
                value = max(value, table[state, action])
            total += (value - exact[state]) * (value - exact[state])
            count += 1
    return math.sqrt(total / count) if count else math.nan
