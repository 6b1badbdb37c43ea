"""What advice can say of a run."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from gridstudio.core.arrays import Ints, Mask
from gridstudio.runs.compiled_world import CompiledWorld


class Cause(StrEnum):
    # Nothing is wrong, or nothing can be told.
    LEARNED = "learned"
    NOT_BEGUN = "not-begun"
    NOT_SCORED = "not-scored"
    # The world is the cause.
    NO_WAY = "goal-out-of-reach"
    NO_BEST = "no-finite-values"
    GOAL_AVOIDED = "goal-not-worth-it"
    GAMMA_HIDES = "gamma-hides-goal"
    GAMMA_ONE = "no-hurry"
    # What the run shows.
    HALTED = "halted"
    NEVER_REACHED = "goal-never-reached"
    CAPPED = "hits-step-cap"
    LOOPS = "greedy-route-loops"
    WORSE = "not-the-best"
    # Why it does.
    LONGER = "needs-longer"
    CAP_SHORT = "step-cap-too-short"
    ALPHA_LARGE = "alpha-too-large"
    ALPHA_SMALL = "alpha-too-small"
    EXPLORES_LITTLE = "epsilon-too-small"
    LAPSES = "does-not-settle"
    OLD_TABLE = "old-table"
    THIS_RUN = "this-run"
    FEATURES = "features-too-coarse"
    DIVERGES = "deadly-triad"
    SETTINGS = "settings"
    UNTOLD = "nothing-tried-works"
    METHOD = "method-struggles"


@dataclass(frozen=True, eq=False)
class Finding:
    """One true thing about a run. `marks` says what its `places` are, if it has any."""

    cause: Cause
    title: str
    text: str
    places: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # cells, or a table's states
    marks: str = ""


def places_of(compiled: CompiledWorld, states: Mask) -> Ints:
    """Return the places of these states, in whichever layer."""
    return np.flatnonzero(compiled.space.by_layer(states).any(axis=0))
