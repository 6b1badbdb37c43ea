"""The user's choice of how estimates are kept: in a table, by features, or by a network."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self
from weakref import WeakKeyDictionary

from gridstudio.core.errors import InputError
from gridstudio.core.given_table import MATRIX, GivenMatrix
from gridstudio.core.parameters import Parameter, Value, sizes_of
from gridstudio.core.text import later, tr
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.state import parameter
from gridstudio.mdp import features
from gridstudio.mdp.features import Features
from gridstudio.mdp.model import Mdp

TABULAR, NETWORK = "table", "network"
FEATURES = Parameter(
    "features",
    later("Representation"),
    later("How estimates are kept. With anything but a table, states share their weights."),
    TABULAR,
    choices={
        TABULAR: later("Table"),
        "groups": later("Groups"),
        "tiles": later("Tiles"),
        "polynomial": later("Polynomial"),
        "fourier": later("Fourier"),
        NETWORK: later("Network"),
        "book": later("From the textbook"),
        MATRIX: later("From a file…"),
    },
    given=GivenMatrix,
)
BLOCK = Parameter(
    "block",
    later("Block width"),
    later("How many cells a group or a tile spans along each axis. 0 suits it to the world."),
    0,
    low=0,
    high=10**6,
    only_with=("features", ("groups", "tiles")),
    zero_is_automatic=True,
)
TILINGS = Parameter(
    "tilings",
    later("Tilings"),
    later("How many sets of tiles cover the world, each shifted a little."),
    8,
    low=1,
    high=256,
    only_with=("features", ("tiles",)),
)
ORDER = Parameter(
    "order",
    later("Order"),
    later("The highest power, or the most half waves along an axis. Higher shows finer detail."),
    3,
    low=0,
    high=100,
    only_with=("features", ("fourier", "polynomial")),
)
HIDDEN = Parameter(
    "hidden",
    later("Hidden units"),
    later("The size of each hidden layer, as in 64x64 for two layers."),
    "32x32",
    low=1,
    high=1024,
    only_with=("features", (NETWORK,)),
)
PARAMETERS = FEATURES, BLOCK, TILINGS, ORDER, HIDDEN
# The step sizes whose defaults shrink as a state's features grow in number or size.
RATES = ("alpha", "policy_alpha", "correction_alpha")
_made: WeakKeyDictionary[Mdp, tuple["Representation", Features]] = WeakKeyDictionary()


class Representable(Learner):
    """A learner whose estimates need not be a table. The choice cannot change during a run."""

    features: int = parameter(FEATURES)
    block: int = parameter(BLOCK)
    tilings: int = parameter(TILINGS)
    order: int = parameter(ORDER)
    hidden: int = parameter(HIDDEN)


@dataclass(frozen=True)
class Representation:
    """The values of `PARAMETERS`. Those that its kind ignores are None."""

    features: str = TABULAR
    block: Any = None
    tilings: Any = None
    order: Any = None
    hidden: Any = None

    @classmethod
    def of(cls, parameters: Mapping[str, Value]) -> Self:
        values = {each.name: parameters.get(each.name, each.default) for each in PARAMETERS}
        used: Any = {each.name: values[each.name] for each in PARAMETERS if each.matters(values)}
        return cls(**used)

    @property
    def parameters(self) -> dict[str, Value]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def is_table(self) -> bool:
        return self.features == TABULAR

    @property
    def is_network(self) -> bool:
        return self.features == NETWORK

    @property
    def layers(self) -> tuple[int, ...]:
        """A network's hidden units, by layer."""
        return sizes_of(self.hidden)

    @property
    def rate_scale(self) -> float:
        """About 1 over the largest |x(s)|², by which a table's step size becomes a safe one.

        It needs no world, and so reckons with two axes.
        """
        if isinstance(self.features, GivenMatrix):
            return 1 / (float((self.features.entries**2).sum(axis=1).max()) or 1)
        if self.features == "tiles":
            return float(1 / self.tilings)
        if self.features == "polynomial":
            return 1 / math.comb(self.order + 2, 2)
        if self.features == "fourier":
            return float(1 / (self.order + 1) ** 2)
        return 0.1 if self.features == "book" else 1.0

    def features_in(self, mdp: Mdp) -> Features:
        """Return the features of an MDP's states. The latest are kept, for runs to share."""
        made = _made.get(mdp)
        if made is None or made[0] != self:
            made = _made[mdp] = self, self._make(mdp)
        return made[1]

    def _make(self, mdp: Mdp) -> Features:
        if isinstance(self.features, GivenMatrix):
            return features.from_matrix(mdp, self.features.entries)
        match self.features:
            case "table":
                return features.one_hot(mdp)
            case "groups":
                return features.groups(mdp, self.block)
            case "tiles":
                return features.tiles(mdp, self.block, self.tilings)
            case "polynomial":
                return features.polynomial(mdp, self.order)
            case "fourier":
                return features.fourier(mdp, self.order)
            case "book":
                return features.from_book(mdp)
            case "network":
                raise InputError(tr("A network has no fixed features. Choose others for this."))
        raise InputError(tr("For {name}, give the table itself, or its file.", name="features"))


def rescaled(rate: Value, factor: float) -> float:
    """Return a step size times a factor, as a number of two digits that is at most 1."""
    return float(rate or 0) if factor == 1 else min(float(f"{float(rate or 0) * factor:.2g}"), 1.0)
