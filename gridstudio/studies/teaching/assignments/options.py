"""What a lesson can let vary between students, and the kinds of task that it can set."""

from typing import NamedTuple

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.studies.teaching.lesson import LearnerSpec
from gridstudio.world.edits import World
from gridstudio.world.rules import RULES


class Variable(NamedTuple):
    title: str
    bounds: tuple[float, float] | None = None  # of the range that a teacher may give


class TaskKind(NamedTuple):
    title: str
    keys: tuple[str, ...]


VARIABLES = {
    "seed": Variable(later("Seed")),
    "layout": Variable(later("Walls")),
    "rewards": Variable(later("Rewards"), (0.01, 100)),  # its range is of factors
    "gamma": Variable(later("Discount γ"), (0, 1)),
    "slip": Variable(later("Slip"), (0, 1)),
    "alpha": Variable(later("Learning rate α"), (0.001, 1)),
}
TASK_KINDS = {
    "world": TaskKind(later("Draw a world"), ("wants", "change")),
    "settings": TaskKind(later("Find settings"), ("wants", "change")),
    "table": TaskKind(later("Hand in a table"), ("policy", "tolerance")),
    "policy": TaskKind(later("Hand in a policy"), ()),
    "log": TaskKind(later("Hand in a log"), ("steps",)),
}
VALUED_POLICIES = ("optimal", "random", "painted")


def changeable(kind: str, world: World, learner: LearnerSpec) -> dict[str, Parameter]:
    """Return the settings that a task of this kind can leave to the student, by name."""
    rules = {rule.name: rule for rule in RULES if world.obeys(rule.name)}
    parameters = learner.algorithm.parameters if kind == "settings" else ()
    return rules | {each.name: each for each in parameters if each.name != "policy"}
