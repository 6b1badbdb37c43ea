"""From painted cells to an MDP, by whole-array code."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.errors import LimitError
from gridstudio.core.limits import MAX_STATES, check_outcomes
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.world.cells import Kind
from gridstudio.world.dynamics import Dynamics, Step
from gridstudio.world.moves import MOVE_SETS, slips
from gridstudio.world.rules import Rules
from gridstudio.world.state_space import GridSpace

# Cells are compiled in blocks whose temporary arrays fit the processor's cache.
_BLOCK = 1 << 15


@dataclass(frozen=True)
class Outcome:
    """What happened in a step, beyond the numbers that the MDP holds."""

    direction: int  # really taken, as an index into `moves.OFFSETS`
    slipped: bool
    bumped: bool
    blown: bool
    gust: int
    fell: bool
    teleported: bool
    picked: bool
    landing: tuple[int, int]  # in a fall, the cliff


class _Branch(NamedTuple):
    """One way in which an action can turn out, and the cells where it can."""

    direction: int
    gust: int
    applies: Mask
    probability: Floats


def most_flowers(cell_count: int) -> int:
    """How many flowers picked once fit under the state limit."""
    return (MAX_STATES // cell_count).bit_length() - 1


def compile_grid(cells: Array, rules: Rules) -> Mdp:
    space = GridSpace(cells, rules)
    _check_flowers(len(space.pickups), space.places)
    layers = space.layers
    directions = MOVE_SETS[rules.moves]
    everywhere = Dynamics(cells, rules, np.arange(cells.size, dtype=np.int32))

    per_slip = np.where(everywhere.gusty, np.uint8(3), np.uint8(1))
    ways = [len(slips(chosen, rules.moves, rules.slip, rules.slip_to)) for chosen in directions]
    fixed = int(everywhere.fixed.sum())
    per_layer = fixed * len(ways) + (int(per_slip.sum()) - fixed) * sum(ways)
    check_outcomes(per_layer * layers)
    counts = np.outer(per_slip, np.array(ways, np.uint8))
    counts[everywhere.fixed] = 1
    first = np.zeros(layers * counts.size + 1, np.uint32)
    np.cumsum(np.tile(counts.ravel(), layers), dtype=np.uint32, out=first[1:])

    next_state = np.empty((layers, per_layer), np.uint32)
    reward, probability = np.empty((layers, per_layer)), np.empty((layers, per_layer))
    ends = np.empty((layers, per_layer), bool)
    picks = []
    for slots, applies, probabilities, step in _outcomes(everywhere, cells, rules, first):
        next_state[0, slots] = step.after[applies]
        reward[0, slots] = step.reward[applies]
        ends[0, slots] = step.ends[applies]
        probability[0, slots] = probabilities[applies]
        if layers > 1:
            picking = step.flower[applies] >= 0
            bits = space.bits_of(step.flower[applies][picking])
            picks.append((slots[picking], bits, step.reward_without_flower[applies][picking]))

    layer = np.arange(layers, dtype=np.uint32)[:, None]
    np.add(next_state[0], space.state_of(0, layer[1:]), out=next_state[1:])
    reward[1:], ends[1:], probability[1:] = reward[0], ends[0], probability[0]
    for slots, bits, without in picks:
        gone = (layer & bits) > 0
        next_state[:, slots] += np.where(gone, 0, space.state_of(0, bits)).astype(np.uint32)
        reward[:, slots] = np.where(gone, without, reward[0, slots])

    kinds = cells["kind"].ravel()
    painted = kinds == Kind.START.value
    return Mdp(
        actions=len(directions),
        gamma=rules.gamma,
        first=first,
        next_state=next_state.ravel(),
        probability=probability.ravel(),
        reward=reward.ravel(),
        ends=ends.ravel(),
        standable=space.in_every_layer(everywhere.standable),
        terminal=space.in_every_layer(everywhere.terminal),
        goal=space.in_every_layer(kinds == Kind.GOAL.value),
        starts=np.flatnonzero(painted if painted.any() else ~everywhere.idle).astype(np.uint32),
    )


def describe_outcomes(cells: Array, rules: Rules, state: int, action: int) -> list[Outcome]:
    space = GridSpace(cells, rules)
    gone = space.picked(space.layer_of(int(state)))
    dynamics = Dynamics(cells, rules, np.array([space.place_of(int(state))], np.int32))
    chosen = MOVE_SETS[rules.moves][action]
    outcomes = []
    for branch in _branches(dynamics, rules, chosen):
        step = dynamics.step(branch.direction, branch.gust)
        direction = chosen if dynamics.fixed[0] else branch.direction
        outcomes.append(
            Outcome(
                direction=direction,
                slipped=direction != chosen,
                bumped=bool(step.bumped[0]),
                blown=bool(step.blown[0]),
                gust=branch.gust,
                fell=bool(step.fell[0]),
                teleported=bool(step.teleported[0]),
                picked=bool(step.flower[0] >= 0 and step.flower[0] not in gone),
                landing=space.coordinates(step.landing[0]),
            )
        )
    return outcomes


def _check_flowers(flowers: int, cell_count: int) -> None:
    if flowers > most_flowers(cell_count):
        raise LimitError(
            tr(
                "Each flower picked once doubles the states, and {flowers} of them pass the limit "
                "of {limit:,} states. Keep at most {most}, or let them regrow (flowers = regrow, "
                "with gamma below 1).",
                flowers=flowers,
                limit=MAX_STATES,
                most=most_flowers(cell_count),
            )
        )


def _branches(dynamics: Dynamics, rules: Rules, chosen: int) -> Iterator[_Branch]:
    """The ways in which an action can turn out, in the order of the MDP's outcomes."""
    free = ~dynamics.fixed
    for index, (direction, weight) in enumerate(
        slips(chosen, rules.moves, rules.slip, rules.slip_to)
    ):
        probability = np.where(free, np.where(dynamics.gusty, weight / 3, weight), 1.0)
        for gust in (0, -1, 1):
            applies = dynamics.gusty if gust else free | (index == 0)
            if applies.any():
                yield _Branch(direction, gust, applies, probability)


def _outcomes(
    everywhere: Dynamics, cells: Array, rules: Rules, first: Ints
) -> Iterator[tuple[Ints, Mask, Floats, Step]]:
    """Every branch of every action, with the slots that its outcomes take in the first layer."""
    directions = MOVE_SETS[rules.moves]
    first_slots = first[: cells.size * len(directions)].reshape(cells.size, -1)
    for begin in range(0, cells.size, _BLOCK):
        dynamics = everywhere.part(slice(begin, begin + _BLOCK))
        step = cache(dynamics.step)
        for action, chosen in enumerate(directions):
            slots = first_slots[begin : begin + _BLOCK, action].astype(np.intp)
            for direction, gust, applies, probability in _branches(dynamics, rules, chosen):
                yield slots[applies], applies, probability, step(direction, gust)
                slots += applies
