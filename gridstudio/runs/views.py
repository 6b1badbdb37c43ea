"""Reading a run or an exact solution: its tables for some states, its trail, its curve."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask, row_max
from gridstudio.core.progress import Progress, no_progress
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.parts.acting import TRAIL, Acting
from gridstudio.engine.parts.choosing import TIED_WITHIN
from gridstudio.engine.parts.core import KEPT_EPISODES, NO_ACTION
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead, share_evenly
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.held_layers import Layers, layers_near, usual_layers
from gridstudio.runs.run import Run, Until
from gridstudio.runs.snapshot import Region, Route, Snapshot, Tables
from gridstudio.runs.workings import with_groups
from gridstudio.world.edits import World

_TRAIL_SHOWN = 40
_LONG_EPISODE = 10_000
_ROUTE_REACHES = 10_000, 100_000  # in state ids, on each side of the start
_largest_rewards: WeakKeyDictionary[Mdp, float] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Curve:
    """Means over bins of episodes. For a sweeping planner, `returns` is the largest change."""

    episodes: Floats  # the middle of each bin, counting from 1
    returns: Floats
    steps: Floats


class Episodes(NamedTuple):
    steps: Ints
    returns: Floats
    truncated: Mask


def states_in(
    world: World, region: Region | None, count: int, layers: Layers | None = None
) -> Ints:
    """The states of a region, in its own layer or in `layers`; without a region, all `count`."""
    space = world.space
    if region is None or len(space.shape) != 2:
        return np.arange(count)
    if isinstance(layers, np.ndarray):
        places = space.states_in(region.slices, 0)
        return space.state_of(places, layers[places])
    return space.states_in(region.slices, region.layer if layers is None else layers)


def without_endless(tables: Tables, compiled: CompiledWorld) -> Tables:
    """Tables of a policy's exact values, with NaN where its episodes all but never end.

    Undiscounted, such a value is as large as 1e16, and rounding decides its digits. It is
    taken to be one if it needs more steps than a random walk would: the places, squared.
    """
    mdp = compiled.mdp
    if mdp.gamma < 1:
        return tables
    if mdp not in _largest_rewards:
        _largest_rewards[mdp] = float(max(mdp.reward.max(initial=0), -mdp.reward.min(initial=0)))
    limit = _largest_rewards[mdp] * max(_LONG_EPISODE, compiled.space.places**2)
    if not (np.abs(tables.values) > limit).any():
        return tables
    values, q = (np.where(np.abs(each) > limit, np.nan, each) for each in (tables.values, tables.q))
    return replace(tables, values=values, q=q, ties=tables.best)


def exact_tables(exact: Exact, states: Ints) -> Tables:
    values, q, best = (_rows(table, states) for table in (exact.values, exact.q, exact.best))
    return Tables(values, q, exact.mdp.playing[states], ties=best)


def tables(run: Run, states: Ints, derived: Floats | None = None) -> Tables:
    """Copies of the entries of these states.

    An algorithm that keeps only a policy shows `derived`, or none until they are known.
    """
    learner, mdp = run.learner, run.mdp
    playing, visits = mdp.playing[states], None
    if run.algorithm.moves:
        visits = reduce(np.add, np.moveaxis(_rows(run.agent.visits, states), -1, 0))
    probabilities = learner.own_policy(states)
    if learner.by_action:
        q, ties = learner.estimates_at(states), None
        values = row_max(q)
    else:
        known = _known_values(run, derived)
        values, q = known[states], lookahead(mdp, known, states)
        scores = q if probabilities is None else probabilities
        top = row_max(scores)[..., None]
        ties = (scores >= top - TIED_WITHIN * np.abs(top)) & playing[..., None]
    if not mdp.deterministic:
        q[q == -np.inf] = np.nan
    idle = ~playing
    values[idle] = np.where(mdp.standable[states[idle]], 0, np.nan)
    q[idle] = values[idle][:, None]
    estimated = playing if isinstance(learner, Approximating) else None
    return Tables(values, q, playing, visits, probabilities, ties, estimated=estimated)


def shown_tables(
    run: Run, states: Ints, derived: Floats | None, pair_visits: bool = False
) -> Tables:
    """The `tables` of these states, as the window and pictures show them."""
    found = tables(run, states, derived)
    if pair_visits and run.algorithm.moves:
        found = replace(found, pair_visits=_rows(run.agent.visits, states))
    derives = run.learner.keeps_only_policy(run.mdp)
    return without_endless(found, run.compiled) if derives else found


def all_tables(run: Run, progress: Progress = no_progress) -> Tables:
    return tables(run, np.arange(run.mdp.states), policy_values(run, progress))


def policy_values(run: Run, progress: Progress = no_progress) -> Floats | None:
    """What an algorithm that keeps only a policy shows as its values."""
    if not run.learner.keeps_only_policy(run.mdp):
        return None
    return evaluate(run.mdp, own_policy(run), progress).values


def own_policy(run: Run) -> Floats:
    """The policy that the algorithm keeps, or else its greedy one."""
    probabilities = run.learner.own_policy(np.arange(run.mdp.states))
    return greedy_policy(run) if probabilities is None else probabilities


def may_be_best_at_random(run: Run) -> bool:
    """Whether it learns a policy with shared weights. Where states look alike, chance can help."""
    return isinstance(run.learner, Approximating) and "preferences" in run.learner.heads()


def greedy_policy(run: Run) -> Floats:
    """The policy that takes the greedy actions, sharing ties evenly."""
    return share_evenly(run.mdp, tables(run, np.arange(run.mdp.states)).best)


def snapshot(
    run: Run,
    region: Region | None,
    derived: Floats | None = None,
    focus: int | None = None,
    layers: Layers | None = None,
    pair_visits: bool = False,
) -> Snapshot:
    """A frozen view of a run. `focus` is the state that the user points at."""
    learner, trail = run.learner, _trail(run)
    agent = int(trail[-1]) if len(trail) else None
    states = states_in(run.world, region, run.mdp.states, layers)
    taken = Snapshot(
        region,
        shown_tables(run, states, derived, pair_visits),
        agent,
        trail,
        route_of(run),
        tuple(each for each in learner.overlays(focus) if len(each.states)) if run.ticks else (),
        last_updated(run),
        states=states,
        blank=not run.ticks or (derived is None and learner.keeps_only_policy(run.mdp)),
        undiscounted=run.mdp.gamma == 1,
    )
    return with_groups(run, taken)


def last_updated(run: Run) -> tuple[int, int | None] | None:
    """The state and the action of the last update, if there has been one."""
    learner = run.learner
    action = None if learner.updated_action == NO_ACTION else learner.updated_action
    return (learner.updated_state, action) if learner.updated_at else None


def whole_snapshot(run: Run, derived: Floats | None) -> Snapshot:
    """A view of every cell of a run."""
    layers = usual_layers(run, route_of(run))
    return snapshot(run, Region.whole(run.compiled.space), derived, layers=layers)


def exact_snapshot(compiled: CompiledWorld, exact: Exact) -> Snapshot:
    """A view of every cell of an exact solution, with its route."""
    from gridstudio.runs.route import greedy_route

    region = Region.whole(compiled.space)
    taken = exact.route[:, None] == np.arange(compiled.mdp.actions)
    route = greedy_route(compiled.world, compiled.mdp, taken.astype(float))
    layers = layers_near(compiled.space, compiled.mdp, route)
    states = states_in(compiled.world, region, compiled.mdp.states, layers)
    found = without_endless(exact_tables(exact, states), compiled)
    return Snapshot(region, found, route=route, states=states, undiscounted=exact.mdp.gamma == 1)


def curve(run: Run) -> Curve:
    width = 1 << run.learner.bin_shift
    begins = np.arange(0, run.episodes, width)
    counts = np.minimum(run.episodes - begins, width)
    returns, steps = run.learner.curve[: len(begins)].T / counts
    return Curve(begins + (counts + 1) / 2, returns, steps)


def episode_log(run: Run, progress: Progress = no_progress) -> Iterator[Episodes]:
    """Every episode, in blocks. Those that the run no longer holds are played again."""
    if run.ring_intact and run.episodes <= KEPT_EPISODES:
        yield _episodes_since(run, 0)
        return
    replay = run.again(progress)
    while replay.episodes < run.episodes:
        begin = replay.episodes
        until = Until(ticks=run.ticks, episodes=begin + KEPT_EPISODES // 2)
        replay.run_until(until, lambda share: progress(replay.ticks / run.ticks))
        if replay.ticks == run.ticks and replay.episodes < run.episodes:
            replay.make_scheduled_edits(progress)  # one of them cut the last episode short
        yield _episodes_since(replay, begin)


def _episodes_since(run: Run, begin: int) -> Episodes:
    learner, slots = run.learner, np.arange(begin, run.episodes) % KEPT_EPISODES
    lengths, returns = learner.episode_lengths[slots], learner.episode_returns[slots]
    return Episodes(lengths, returns, learner.episode_cuts[slots])


def _rows(table: Array, states: Ints) -> Array:
    return table.take(states, axis=0)


def _known_values(run: Run, derived: Floats | None) -> Floats:
    if run.learner.keeps_only_policy(run.mdp):
        return np.full(run.mdp.states, np.nan) if derived is None else derived
    unknown, values = run.learner.unknown_states(), run.learner.estimates
    return values if unknown is None else np.where(unknown, np.nan, values)


def _trail(run: Run) -> Ints:
    """The states of the latest steps of this episode, ending where the agent is."""
    if not isinstance(learner := run.learner, Acting):
        return np.empty(0, int)
    if learner.over and not learner.moved_at:
        return run.mdp.starts[: 1 if len(run.mdp.starts) == 1 else 0].astype(int)
    count = min(learner.episode_steps, run.steps - learner.trail_from, _TRAIL_SHOWN)
    left, _ = run.mdp.pair_of(learner.trail[np.arange(run.steps - count, run.steps) % TRAIL])
    return np.append(left, learner.next_state)


def route_of(run: Run) -> Route | None:
    """Where the greedy policy of a run leads, if it seeks the best one and has begun."""
    if not run.ticks or not run.algorithm.controls:
        return None
    from gridstudio.runs.route import greedy_route

    learner, mdp = run.learner, run.mdp
    if isinstance(learner, Approximating) and learner.by_action and len(mdp.starts):
        # Estimates must be worked out, and a route seldom leads far while it is being learned.
        start = int(mdp.starts[0])
        for reach in (each for each in _ROUTE_REACHES if 4 * each < mdp.states):
            low, high = max(start - reach, 0), min(start + reach, mdp.states)
            scores = np.zeros(mdp.allowed.shape)
            scores[low:high] = learner.estimates_at(np.arange(low, high))
            route = greedy_route(run.world, mdp, scores)
            if route is None or (low <= route.states.min() and route.states.max() < high):
                return route
    return greedy_route(run.world, mdp, learner.route_scores)
