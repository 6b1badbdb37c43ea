"""The learned tables, and how they start."""

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Memory, Table
from gridstudio.core.arrays import Floats
from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.mdp.model import Mdp

ZERO, CONSTANT, RANDOM = range(3)
_RANDOM_SPREAD = 0.01

INITIAL = Part(
    parameters=(
        Parameter(
            "initial",
            later("Table starts at"),
            later("A high start is optimistic: whatever is untried looks best, so it gets tried."),
            "zero",
            choices={
                "zero": later("Zero"),
                "constant": later("A constant"),
                "random": later("Small random numbers"),
            },
            advanced=True,
        ),
        Parameter(
            "initial_value",
            later("Starting value"),
            later("What every entry holds before it is learned. A terminal is always worth 0."),
            10.0,
            low=-MAX_REWARD,
            high=MAX_REWARD,
            advanced=True,
            only_with=("initial", ("constant",)),
        ),
    )
)

VALUES = Part(tables=(Table("values", np.float64, ("states",), learned=True),))
ACTION_VALUES = Part(tables=(Table("q", np.float64, ("states", "actions"), learned=True),))


def start_entries(run: Memory, mdp: Mdp, name: str) -> None:
    """Start a learned table's new entries, which are NaN, and rule out missing actions."""
    table: Floats = run.tables[name]
    new = ~np.isfinite(table)
    initial = run.initial if run.has("initial") and name != "preferences" else ZERO
    if initial == RANDOM:
        rng = np.random.default_rng([run.rng % 2**64, *name.encode()])
        table[new] = rng.uniform(-_RANDOM_SPREAD, _RANDOM_SPREAD, np.count_nonzero(new))
    else:
        np.copyto(table, run.initial_value if initial == CONSTANT else 0.0, where=new)
    if table.ndim == 2 and not mdp.deterministic:
        table[~mdp.allowed] = -np.inf
