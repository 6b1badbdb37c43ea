"""Where a greedy policy leads from the start."""

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.kernel import kernel
from gridstudio.engine.state import widen
from gridstudio.mdp.model import Mdp
from gridstudio.runs.snapshot import Route
from gridstudio.world.cells import Kind
from gridstudio.world.edits import World
from gridstudio.world.state_space import StateSpace

_LONGEST = 20_000


def greedy_route(world: World, mdp: Mdp, scores: Floats) -> Route | None:
    """The greedy route from a painted start. `scores` is Q, or V to look ahead from."""
    if not len(mdp.starts) or world.kind_at(mdp.starts[0]) != Kind.START:
        return None
    states, places = np.empty(_LONGEST, np.int64), np.zeros(mdp.states, np.int32)
    states[0] = mdp.starts[0]
    model = mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends
    rows = scores.reshape(mdp.states, -1)
    length, loop_from = _follow(*model, mdp.gamma, mdp.actions, rows, states, places)
    if length < 2 and loop_from < 0:
        return None
    return Route(states[:length].copy(), None if loop_from < 0 else int(loop_from))


def spread_from(route: Route, mdp: Mdp, space: StateSpace) -> Ints:
    """By place, the layer of the first state there that a search from the route comes to, or 0."""
    place_of = space.place_of(np.arange(mdp.states, dtype=np.int32))
    found = np.full(space.places, -1)
    _spread(mdp.first, mdp.next_state, mdp.actions, route.states, place_of, found)
    layers: Ints = space.layer_of(np.maximum(found, 0))
    return layers


@kernel(rounds=lambda first, next_state, actions, seeds, place_of, found: len(found) * actions)
def _spread(
    first: Ints, next_state: Ints, actions: int, seeds: Ints, place_of: Ints, found: Array
) -> None:
    """Fill in the state that is `found` at each place, breadth first.

    It goes on from a pickup only when there is no other way, so a flower casts no shadow.
    """
    queue, head, tail = np.empty(len(found) + len(seeds), np.int64), 0, len(seeds)
    pickups, passed, met = np.empty(len(found), np.int64), 0, 0
    for index in range(tail):
        queue[index] = found[place_of[seeds[index]]] = seeds[index]
    while head < tail or passed < met:
        if head < tail:
            state, head = queue[head], head + 1
        else:
            state, passed = pickups[passed], passed + 1
        pair = state * actions
        for outcome in range(widen(first[pair]), widen(first[pair + actions])):
            onward = next_state[outcome]
            if found[place_of[onward]] >= 0:
                continue
            found[place_of[onward]] = onward
            if onward - place_of[onward] == state - place_of[state]:
                queue[tail], tail = onward, tail + 1
            else:
                pickups[met], met = onward, met + 1


# A route is short until much is learned, and a frame should never wait for the compiler.
@kernel(rounds=lambda *arguments: 0)
def _follow(
    first: Ints,
    next_state: Ints,
    probability: Floats,
    reward: Floats,
    ends: Mask,
    gamma: float,
    actions: int,
    rows: Floats,
    states: Array,
    places: Array,
) -> tuple[int, int]:
    """Fill in `states`, and give their count and where they loop back to, or -1.

    The route stops where nothing is learned yet, unless all actions lead the same way, as in a
    teleport. A loop that chance can leave is no loop, and ties break by chance. Of tied actions,
    it takes one that leads somewhere new.
    """
    last_gamble = -1
    for length in range(1, len(states)):
        state = states[length - 1]
        places[state] = length
        best, worst, taken, tied = -np.inf, np.inf, 0, False
        for action in range(actions):
            pair = state * actions + action
            score, likeliest = 0.0, widen(first[pair])
            for outcome in range(likeliest, widen(first[pair + 1])):
                future = 0.0 if ends[outcome] else rows[next_state[outcome], 0]
                score += probability[outcome] * (reward[outcome] + gamma * future)
                if probability[outcome] > probability[likeliest]:
                    likeliest = outcome
            score = rows[state, action] if rows.shape[1] == actions else score
            worst = min(worst, score)
            if score > best:
                best, taken, tied = score, likeliest, False
            elif score == best:
                tied = tied or next_state[likeliest] != next_state[taken]
                taken = likeliest if places[next_state[taken]] else taken
        if best == worst and tied:
            return length, -1
        onward = next_state[taken]
        last_gamble = length if tied or probability[taken] < 1 else last_gamble
        if places[onward]:
            endless = not ends[taken] and last_gamble < places[onward]
            return length, places[onward] - 1 if endless else -1
        states[length] = onward
        if ends[taken]:
            return length + 1, -1
    return len(states), -1
