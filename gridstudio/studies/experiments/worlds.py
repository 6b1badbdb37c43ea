"""The worlds of an experiment: what tells them apart, their limits, and drawing one anew."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridstudio.core.errors import LimitError
from gridstudio.core.limits import MAX_OUTCOMES, MAX_STATES
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import later, tr
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.world.edits import World
from gridstudio.world.rules import RULES
from gridstudio.world.table import TableWorld

MOST_WORLDS = 200
_MOST_STATES = 2 * MAX_STATES  # of all worlds together
# What may tell worlds apart, beside their rules.
WORLD, SIZE, STATES = "world", "size", "states"
AXIS_LABELS = {WORLD: later("World"), SIZE: later("Size"), STATES: later("States")}


class SweptWorld(NamedTuple):
    compiled: CompiledWorld
    settings: Mapping[str, Value]  # what tells it from the others, as {"size": 21, "gamma": 0.9}


def rules_of(world: World) -> list[Parameter]:
    """Return the rules that mean anything in a world, with the constants that it was built from."""
    built = world.built if isinstance(world, TableWorld) else None
    constants = built.builder.constants if built else ()
    return [*(each for each in RULES if world.obeys(each.name)), *constants]


def can_be_redrawn(world: World) -> bool:
    return any(each.name == "seed" for each in rules_of(world))


def redrawn(compiled: CompiledWorld, seed: int) -> CompiledWorld:
    """Return the world that this seed draws, or the same one if it has no seed."""
    if not (isinstance(compiled.world, TableWorld) and can_be_redrawn(compiled.world)):
        return compiled
    world = compiled.world.with_constants(seed=seed)
    return CompiledWorld(world, world.to_mdp())


def check_worlds(count: int, states: int = 0, outcomes: int = 0) -> None:
    """Refuse so many worlds, with so many states and outcomes in all, if that is too much."""
    if count > MOST_WORLDS:
        raise LimitError(tr("An experiment may have at most {limit:,} worlds.", limit=MOST_WORLDS))
    if count > 1 and (states > _MOST_STATES or outcomes > MAX_OUTCOMES):
        raise LimitError(
            tr(
                "The worlds of an experiment may have {states:,} states and {outcomes:,} outcomes "
                "in all. Try fewer, or smaller ones.",
                states=_MOST_STATES,
                outcomes=MAX_OUTCOMES,
            )
        )


def check_compiled(count: int, so_far: Sequence[SweptWorld]) -> None:
    mdps = [each.compiled.mdp for each in so_far]
    check_worlds(count, sum(each.states for each in mdps), sum(len(each.reward) for each in mdps))
