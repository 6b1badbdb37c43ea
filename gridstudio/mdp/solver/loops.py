"""What going on forever is worth at gamma 1: loops that gain, and loops that cost nothing.

A loop whose rewards cancel has partial sums that swing without end. It is worth their long-run
mean, which is also the limit of its value as gamma rises to 1, and 0 if every reward is 0.
"""

from dataclasses import dataclass, replace

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import advantages, lookahead
from gridstudio.mdp.solver.blocks import blocks
from gridstudio.mdp.solver.graph import Graph, count_by_state, states_with
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.sweeps import Sweeps

# Sums of rewards this small, relative to the rewards, are taken to cancel.
_CANCELS = 1e-11
_MOST_ROUNDS = 300


@dataclass(frozen=True)
class Loops:
    gaining: Mask  # the states of loops that gain: at least one loop wherever there are any
    worth: Floats  # of going round a free loop forever; -inf off such loops
    action: Ints  # that goes round it; -1 off such loops
    # The largest sets of states that can be toured for no reward at all: their pairs and labels.
    flat: tuple[Mask, Ints] | None = None
    decided: bool = True


@dataclass(frozen=True)
class Fates:
    """Which values have no bound at gamma 1."""

    loops: Loops
    losing: Mask
    gaining: Mask
    depth: Ints  # the fewest safe steps to an end or to a loop that does not lose

    @property
    def gaining_loop(self) -> Mask:
        return self.loops.gaining


def find_fates(graph: Graph, loops: Loops | None = None) -> Fates:
    loops = loops or find_loops(graph)
    safe, depth = graph.surely_ending(graph.playable, loops.gaining | (loops.action >= 0))
    gaining = graph.distances(safe, loops.gaining) >= 0
    return Fates(loops, graph.mdp.playing & (depth < 0), gaining, depth)


def find_loops(graph: Graph) -> Loops:
    mdp = graph.mdp
    worth, action = np.full(mdp.states, -np.inf), np.full(mdp.states, -1, np.int32)
    gaining = np.zeros(mdp.states, bool)
    if mdp.gamma < 1 or not ((mdp.reward >= 0) & ~mdp.ends).any():
        return Loops(gaining, worth, action)
    reward = _expected_rewards(mdp, graph.progress)
    free, decided = graph.playable & (reward == 0), True
    potential = np.zeros(mdp.states)
    if ((reward > 0) & ~graph.can_end).any():
        inside, region = graph.end_components(graph.playable)
        mixed = _whole(region, states_with(inside & (reward > 0)))
        if mixed.any():
            pairs = inside & mixed[:, None]
            climb = _climb(graph, mdp, pairs, region)
            gaining, potential, decided = climb.loop >= 0, climb.potential, climb.decided
            free[mixed] = climb.level[mixed]
    flats = None
    if free.any():
        inside, region = graph.end_components(free)
        swinging = _whole(region, states_with(inside & (reward != 0)))
        flat = (region >= 0) & ~swinging
        worth[flat], action[flat] = 0, inside[flat].argmax(axis=1)
        flats = (inside & flat[:, None], np.where(flat, region, -1)) if flat.any() else None
        if swinging.any():
            pairs = inside & swinging[:, None]
            decided &= _best_swings(graph, pairs, region, potential, worth, action)
    return Loops(gaining, worth, action, flats, decided)


def unroll(graph: Graph, inside: Mask, region: Ints) -> tuple[Mdp, Ints, Mask]:
    """The MDP without its flat loops, each state's stand-in there, and the states left out.

    Touring a flat region is free, so it becomes a corridor of the states that have a way out: the
    agent enters at its head, passes each in turn, and ends for nothing if it takes none. Under
    slip the real tour can take an astronomical number of steps, which no arithmetic would survive.
    """
    mdp, progress, flat = graph.mdp, graph.progress, region >= 0
    kept = flat & states_with(graph.playable & ~inside)
    head = np.empty(mdp.states, np.uint32)
    head[region[flat]] = np.flatnonzero(flat)
    kept[head[region[flat]]] = True
    states = np.flatnonzero(kept)
    states = states[np.argsort(region[states], kind="stable")]
    joined = region[states[1:]] == region[states[:-1]]
    heads = states[np.append(True, ~joined)]
    head[region[heads]] = heads
    entrance, onward = np.arange(mdp.states, dtype=np.uint32), np.full(mdp.states, -1, np.int32)
    entrance[flat], onward[states[:-1][joined]] = head[region[flat]], states[1:][joined]
    next_state, ends = mdp.next_state.copy(), mdp.ends.copy()
    for block in blocks(mdp.states, progress):
        _rewire(mdp.first, inside, entrance, onward, next_state, ends, *block)
    return replace(mdp, next_state=next_state, ends=ends), entrance, flat & ~kept


@kernel
def _rewire(
    first: Array,
    inside: Array,
    entrance: Array,
    onward: Array,
    next_state: Array,
    ends: Array,
    begin: int,
    end: int,
) -> None:
    for state in range(begin, end):
        for action in range(inside.shape[1]):
            pair = state * inside.shape[1] + action
            for outcome in range(first[pair], first[pair + 1]):
                if not inside[state, action]:
                    next_state[outcome] = entrance[next_state[outcome]]
                elif onward[state] >= 0:
                    next_state[outcome] = onward[state]
                else:
                    ends[outcome] = True


def _expected_rewards(mdp: Mdp, progress: Progress) -> Floats:
    """The expected reward of each (state, action), exactly 0 where rewards cancel."""
    nothing = np.zeros(mdp.states)
    reward = lookahead(mdp, nothing, progress=progress)
    least = _CANCELS * max(mdp.reward.max(), -mdp.reward.min())
    tiny = np.flatnonzero((reward != 0) & (-least <= reward) & (reward <= least))
    if len(tiny):
        size = lookahead(replace(mdp, reward=np.abs(mdp.reward)), nothing).flat[tiny]
        reward.flat[tiny[np.abs(reward.flat[tiny]) <= _CANCELS * size]] = 0
    return reward


def _whole(region: Ints, marked: Mask) -> Mask:
    """All the states of the regions that hold a marked state."""
    chosen = np.zeros(len(region) + 1, bool)
    chosen[region[marked]] = True
    chosen[-1] = False
    return chosen[region]


@dataclass
class _Climb:
    loop: Ints  # labels of the gaining loops found, -1 elsewhere
    policy: Ints  # that goes round them
    potential: Floats  # in regions without one: the most that can be collected before stopping
    level: Mask  # there, the pairs that lose nothing against the potential
    decided: bool = False


def _climb(graph: Graph, mdp: Mdp, pairs: Mask, region: Ints) -> _Climb:
    """Policy iteration for an agent who may stop at any time, within each region.

    It ends with a finite potential unless some loop gains. `mdp` gives the rewards.
    """
    from gridstudio.mdp.solver.chains import loop_means, settle

    pairs, reward, progress = pairs.copy(), _expected_rewards(mdp, graph.progress), graph.progress
    policy, values = np.full(mdp.states, -1, np.int32), np.zeros(mdp.states)
    found = _Climb(policy.copy(), policy.copy(), values, np.zeros_like(pairs))
    sweeper = Sweeps(mdp, pairs, np.zeros(mdp.states), values, policy, progress)
    forced = ~_whole(region, count_by_state(pairs) > 1)
    scale = float(np.abs(reward[pairs]).max())
    for _ in range(_MOST_ROUNDS):
        order = np.flatnonzero(states_with(pairs)).astype(np.uint32)
        margin = _CANCELS / 100 * (scale + values[order].max(initial=0))
        if not sweeper.sweep(order, margin)[1]:
            found.decided = True
            break
        sweeper.sweep_both_ways(order, margin, 4)
        # Under slip no loop closes until every stray state heads back, so send them back.
        touring = policy.copy()
        graph.descend(pairs, graph.distances(pairs, policy >= 0), touring)
        loop = graph.end_components(graph.pairs_of(touring))[1]
        step_rewards = np.where(loop >= 0, reward[np.arange(mdp.states), touring], 0)
        earns, costs = _whole(loop, step_rewards > 0), _whole(loop, step_rewards < 0)
        gains, loses = earns & ~costs, costs & ~earns
        if (earns & costs).any():
            rises, falls = _trends(
                mdp, touring, earns & costs, step_rewards, values, margin, progress
            )
            gains |= earns & costs & ~_whole(loop, (step_rewards > 0) & ~rises)
            loses |= earns & costs & ~_whole(loop, (step_rewards > 0) & ~falls)
        if (earns & ~gains & ~loses).any():
            unsure = np.where(earns & ~gains & ~loses, loop, -1)
            mean, size = loop_means(
                mdp, touring, unsure, [step_rewards, np.abs(step_rewards)], progress
            )
            gains, loses = gains | (mean > _CANCELS * size), loses | (mean < -_CANCELS * size)
        found.loop[gains], found.policy[gains] = loop[gains], touring[gains]
        settled = _whole(region, gains | (loses & forced))
        pairs[settled], policy[settled], values[settled] = False, -1, 0
        stopping = graph.distances(graph.pairs_of(policy), policy < 0) > 0
        settle(mdp, policy, np.flatnonzero(stopping), values, margin, progress)
    shortfall = (values[:, None] - lookahead(mdp, values, progress=progress))[pairs]
    found.level[pairs] = shortfall <= _CANCELS * (scale + values.max())
    return found


def _trends(
    mdp: Mdp,
    policy: Ints,
    loops: Mask,
    step_rewards: Floats,
    values: Floats,
    margin: float,
    progress: Progress,
) -> tuple[Mask, Mask]:
    """The paying states that surely rise, and fall, in value by a trip to the next paying one.

    A loop gains if all of its own rise. Unlike its mean, that stays easy to find where the loop
    has several haunts and hardly ever strays from one to another.
    """
    from gridstudio.mdp.solver.chains import settle

    earning, values = np.flatnonzero(loops & (step_rewards > 0)), values.copy()
    between = np.flatnonzero(loops & (step_rewards <= 0))
    error = settle(mdp, policy, between, values, step_rewards[earning].min() / 1e4, progress)
    trend, doubt = np.zeros(mdp.states), 2 * error + 1e4 * margin
    trend[earning] = advantages(mdp, values, earning, policy, progress)
    return trend > doubt, trend < -doubt


def _best_swings(
    graph: Graph, pairs: Mask, region: Ints, potential: Floats, worth: Floats, action: Ints
) -> bool:
    """Fill in `worth` and `action` on the best loop of each region whose rewards cancel.

    Every walk there collects the potential at its start less that at its end, so the best loop
    has the lowest mean potential. Beating a mean is gaining, if steps pay the mean less the
    potential.
    """
    from gridstudio.mdp.solver.chains import loop_means, top_of_each

    mdp = graph.mdp
    outcomes = np.diff(mdp.first[:: mdp.actions])
    to_beat = np.full(mdp.states + 1, 2 * potential.max() + 1)
    for _ in range(_MOST_ROUNDS):
        excess = to_beat[region] - potential
        excess[np.abs(excess) <= _CANCELS * potential.max()] = 0
        climb = _climb(graph, replace(mdp, reward=np.repeat(excess, outcomes)), pairs, region)
        states = np.flatnonzero(climb.loop >= 0)
        if not len(states):
            return climb.decided
        (mean,) = loop_means(mdp, climb.policy, climb.loop, [potential], graph.progress)
        leaders = states[top_of_each(region[states], -mean[states])]
        to_beat[region[leaders]] = mean[leaders]
        improved, best = _whole(region, climb.loop >= 0), np.isin(climb.loop, climb.loop[leaders])
        worth[improved], action[improved] = -np.inf, -1
        worth[best], action[best] = (potential - mean)[best], climb.policy[best]
        pairs = pairs & improved[:, None]
    return False
