"""From painted cells to an MDP, by whole-array code."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.errors import LimitError
from gridstudio.core.limits import MAX_STATES, check_outcomes
from gridstudio.core.progress import stop_if_cancelled
from gridstudio.core.text import tr
from gridstudio.mdp.layout import Layout
from gridstudio.mdp.model import Mdp
from gridstudio.world.cells import WEIGHTS, Effect, Kind, has_effect
from gridstudio.world.dynamics import Dynamics, Step
from gridstudio.world.moves import MOVE_SETS, slips
from gridstudio.world.rules import Rules
from gridstudio.world.state_space import GridSpace, StateSpace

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
    key: int | None  # the colour of the key that it picked up
    obstacle: int | None  # the place of the locked door or one-way cell that it bumped into


class _Branch(NamedTuple):
    """One way in which an action can turn out, and the cells where it can."""

    direction: int
    gust: int
    applies: Mask
    probability: Floats


class _Outcomes(NamedTuple):
    """Arrays by outcome, as in `Mdp`."""

    next_state: Array
    probability: Floats
    reward: Floats
    ends: Mask
    reward_sd: Floats  # empty if no reward is noisy

    def by_layer(self, span: slice, layers: int) -> "_Outcomes":
        """Views of some of them, as (layers, outcomes in each)."""
        views: list[Array] = [each[span].reshape(layers, -1) for each in self]
        return _Outcomes(*views)


def most_flowers(space: StateSpace) -> int:
    """How many flowers picked once fit under the state limit. Below 0 if the keys alone pass it."""
    return (MAX_STATES // space.places).bit_length() - 1 - len(space.key_colours)


def compile_grid(cells: Array, rules: Rules) -> Mdp:
    space = GridSpace(cells, rules)
    _check_states(space)
    # Doors make each set of keys another maze. Its sets of flowers differ only in their rewards.
    flower_sets, places = 1 << len(space.pickups), np.arange(cells.size, dtype=np.int32)
    mazes = [
        Dynamics(cells, rules, places, space.held(layer))
        for layer in range(0, space.layers, flower_sets)
    ]
    counts = [_outcome_counts(maze, rules) for maze in mazes]
    check_outcomes(flower_sets * sum(int(each.sum(dtype=np.int64)) for each in counts))
    first = np.zeros(space.layers * counts[0].size + 1, np.uint32)
    np.cumsum(_by_state(counts, flower_sets), dtype=np.uint32, out=first[1:])

    total, noisy = int(first[-1]), rules.reward_sd > 0 or (cells["reward_sd"] > 0).any()
    outcomes = _Outcomes(
        np.empty(total, np.uint32),
        np.empty(total),
        np.empty(total),
        np.empty(total, bool),
        np.empty(total if noisy else 0),
    )
    for keys, maze in enumerate(mazes):
        layer = keys * flower_sets
        own = first[layer * counts[0].size : (layer + flower_sets) * counts[0].size + 1]
        part = outcomes.by_layer(slice(own[0], own[-1]), flower_sets)
        _fill(part, _outcomes(maze, cells, rules, own), space, layer, rules)

    kinds = cells["kind"].ravel()
    starts, weights = _starts(cells, mazes[0])
    return Mdp(
        actions=len(MOVE_SETS[rules.moves]),
        gamma=rules.gamma,
        first=first,
        next_state=outcomes.next_state,
        probability=outcomes.probability,
        reward=outcomes.reward,
        ends=outcomes.ends,
        standable=_by_state([maze.standable for maze in mazes], flower_sets),
        terminal=space.in_every_layer(mazes[0].terminal),
        goal=space.in_every_layer(kinds == Kind.GOAL.value),
        starts=starts.astype(np.uint32),
        start_probabilities=weights,
        reward_sd=outcomes.reward_sd if outcomes.reward_sd.any() else None,
        layout=Layout(space.places, space.shape, groups=cells["group"].flatten()),
    )


def _by_state(by_maze: list[Array], flower_sets: int) -> Array:
    """One flat array for all layers, from one for each set of keys."""
    return np.stack([each.ravel() for each in by_maze]).repeat(flower_sets, axis=0).ravel()


def _outcome_counts(maze: Dynamics, rules: Rules) -> Array:
    """How many outcomes each action has in each cell."""
    ways = [
        len(slips(chosen, rules.moves, rules.slip, rules.slip_to))
        for chosen in MOVE_SETS[rules.moves]
    ]
    counts = np.outer(np.where(maze.gusty, np.uint8(3), np.uint8(1)), np.array(ways, np.uint8))
    counts[maze.fixed] = 1
    return counts


def _starts(cells: Array, without_keys: Dynamics) -> tuple[Ints, Floats | None]:
    """The places where episodes begin, and their chances unless those are equal."""
    flat = cells.reshape(-1)
    starts = np.flatnonzero(flat["kind"] == Kind.START.value)
    if not len(starts):
        return np.flatnonzero(~without_keys.idle & ~has_effect(flat["kind"], Effect.UNLOCK)), None
    weights = np.array(WEIGHTS.values, float)[flat["variant"][starts]]
    return starts, weights / weights.sum() if np.ptp(weights) else None


def _fill(
    outcomes: _Outcomes,
    branches: Iterator[tuple[Ints, Mask, Floats, Dynamics, Step]],
    space: GridSpace,
    layer: int,
    rules: Rules,
) -> None:
    """Write the outcomes of one set of keys, whose `layer` has no flower picked."""
    next_state, probability, reward, ends, reward_sd = outcomes
    picks = []
    for slots, applies, probabilities, dynamics, step in branches:
        next_state[0, slots] = step.after[applies]
        reward[0, slots] = step.reward[applies]
        ends[0, slots] = step.ends[applies]
        probability[0, slots] = probabilities[applies]
        if reward_sd.size:
            reward_sd[0, slots] = dynamics.noise(step)[applies]
        if space.key_colours:
            keys = step.key[applies]
            taken = space.state_of(0, space.key_bits(keys[keys >= 0]))
            next_state[0, slots[keys >= 0]] += taken.astype(np.uint32)
        if len(space.pickups):
            picking = step.flower[applies] >= 0
            bits = space.bits_of(step.flower[applies][picking])
            picks.append((slots[picking], bits, step.reward_without_flower[applies][picking]))

    if layer:
        next_state[0] += space.state_of(0, layer)
    # The first set of flowers comes last, since the others are made from it as it is now.
    sets, at_once = len(next_state), max(_BLOCK * 8 // next_state.shape[1], 1)
    for begin, end in [*((at, min(at + at_once, sets)) for at in range(1, sets, at_once)), (0, 1)]:
        some, flowers = slice(begin, end), np.arange(begin, end, dtype=np.uint32)[:, None]
        if begin:
            stop_if_cancelled()
            np.add(next_state[0], space.state_of(0, flowers), out=next_state[some])
            for column in (probability, reward, ends, reward_sd):
                column[some] = column[0]
        for slots, bits, without in picks:
            gone = (flowers & bits) > 0
            next_state[some, slots] += np.where(gone, 0, space.state_of(0, bits)).astype(np.uint32)
            reward[some, slots] = np.where(gone, without, reward[0, slots])
            if reward_sd.size:
                reward_sd[some, slots] = np.where(gone, rules.reward_sd, reward_sd[0, slots])


def describe_outcomes(cells: Array, rules: Rules, state: int, action: int) -> list[Outcome]:
    space = GridSpace(cells, rules)
    layer, here = space.layer_of(int(state)), np.array([space.place_of(int(state))], np.int32)
    gone, dynamics = space.picked(layer), Dynamics(cells, rules, here, space.held(layer))
    chosen = MOVE_SETS[rules.moves][action]
    outcomes = []
    for branch in _branches(dynamics, rules, chosen):
        step = dynamics.step(branch.direction, branch.gust)
        direction = chosen if dynamics.fixed[0] else branch.direction
        obstacle = dynamics.obstacle(direction) if step.bumped[0] else -1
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
                key=int(step.key[0]) if step.key[0] >= 0 else None,
                obstacle=obstacle if obstacle >= 0 else None,
            )
        )
    return outcomes


def _check_states(space: GridSpace) -> None:
    flowers, most = len(space.pickups), most_flowers(space)
    if most < 0:
        raise LimitError(
            tr(
                "Each colour of key doubles the states, and {colours} of them pass the limit of "
                "{limit:,} states. A world of this size has room for {most}.",
                colours=len(space.key_colours),
                limit=MAX_STATES,
                most=len(space.key_colours) + most,
            )
        )
    if flowers > most:
        raise LimitError(
            tr(
                "Each flower picked once doubles the states, and {flowers} of them pass the limit "
                "of {limit:,} states. Keep at most {most}, or let them regrow (flowers = regrow, "
                "with gamma below 1).",
                flowers=flowers,
                limit=MAX_STATES,
                most=most,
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
) -> Iterator[tuple[Ints, Mask, Floats, Dynamics, Step]]:
    """Every branch of every action, with its slots among the outcomes that `first` begins."""
    directions = MOVE_SETS[rules.moves]
    first_slots = first[: cells.size * len(directions)].reshape(cells.size, -1)
    for begin in range(0, cells.size, _BLOCK):
        if begin:
            stop_if_cancelled()
        dynamics = everywhere.part(slice(begin, begin + _BLOCK))
        step = cache(dynamics.step)
        for action, chosen in enumerate(directions):
            slots = first_slots[begin : begin + _BLOCK, action].astype(np.intp) - int(first[0])
            for direction, gust, applies, probability in _branches(dynamics, rules, chosen):
                yield slots[applies], applies, probability, dynamics, step(direction, gust)
                slots += applies
