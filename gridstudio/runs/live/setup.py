"""A learner as the form has it, before or apart from its run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Value
from gridstudio.engine.algorithm import Algorithm
from gridstudio.runs.project import Entrant


@dataclass(frozen=True, eq=False)
class Setup:
    """What the user chose for one learner."""

    algorithm: Algorithm
    parameters: Mapping[str, Value]  # all of them
    seed: int = 0
    policy_file: str | Path | None = None
    policy_table: Floats | None = None  # one that came with a saved run
    # The other algorithms that this learner has been, the latest last, for their parameters.
    earlier: tuple["Setup", ...] = ()
    # What the window filled in unasked: "algorithm", and parameters by name.
    filled: Mapping[str, Value] = field(default_factory=dict)

    @classmethod
    def of(cls, entrant: Entrant) -> "Setup":
        chosen = entrant.algorithm, entrant.parameters, entrant.seed
        return cls(*chosen, None, entrant.policy_table, tuple(map(cls.of, entrant.earlier)))

    def entrant(self) -> Entrant:
        chosen = self.algorithm, self.parameters, self.seed, self.policy_table
        return Entrant(*chosen, earlier=tuple(setup.entrant() for setup in self.earlier))
