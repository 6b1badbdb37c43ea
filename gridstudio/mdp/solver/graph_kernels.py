"""The inner loops of `graph` and `reach`. Each does a bounded piece of work and can resume."""

from math import log, sqrt

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.mdp.solver.kernel import kernel

DONE = 1 << 30


@kernel
def file_incoming(
    first: Array,
    next_state: Array,
    ends: Array,
    actions: int,
    slots: Array,
    pairs: Array,
    begin: int,
    end: int,
) -> None:
    """Count the steps into each state, or, once `pairs` has room, file them from the back."""
    for state in range(np.uint32(begin), np.uint32(end)):
        for pair in range(np.uint32(state * actions), np.uint32((state + 1) * actions)):
            for outcome in range(first[pair], first[np.uint32(pair + 1)]):
                after = next_state[outcome]
                if ends[outcome] or after == state:
                    continue
                if len(pairs):
                    slots[after] -= 1
                    pairs[slots[after]] = pair
                else:
                    slots[after] += 1


@kernel
def summarize_pairs(
    first: Array,
    next_state: Array,
    ends: Array,
    actions: int,
    can_end: Array,
    can_move: Array,
    begin: int,
    end: int,
) -> None:
    for state in range(begin, end):
        for pair in range(state * actions, (state + 1) * actions):
            for outcome in range(first[pair], first[pair + 1]):
                if ends[outcome]:
                    can_end[pair] = True
                elif next_state[outcome] != state:
                    can_move[pair] = True


@kernel
def spread_back(
    slots: Array,
    pairs: Array,
    actions: int,
    unused: Array,
    needed: Array,
    depth: Array,
    queue: Array,
    head: int,
    tail: int,
    budget: int,
) -> tuple[int, int]:
    """Search breadth first, backwards. A state joins once `needed` of its pairs lead in."""
    stop = head + budget
    while head < tail and head < stop:
        after = queue[head]
        head += 1
        for slot in range(slots[after], slots[after + 1]):
            pair = pairs[slot]
            if unused[pair]:
                unused[pair] = False
                state = pair // np.uint32(actions)
                needed[state] -= 1
                if needed[state] == 0 and depth[state] < 0:
                    depth[state] = depth[after] + 1
                    queue[tail] = state
                    tail += 1
    return head, tail


@kernel
def spread_forward(
    first: Array,
    next_state: Array,
    ends: Array,
    actions: int,
    terminal: Array,
    steps: Array,
    queue: Array,
    head: int,
    tail: int,
    budget: int,
) -> tuple[int, int]:
    stop = head + budget
    while head < tail and head < stop:
        state = queue[head]
        head += 1
        for outcome in range(first[state * actions], first[(state + 1) * actions]):
            after = next_state[outcome]
            if steps[after] < 0 and (terminal[after] or not ends[outcome]):
                steps[after] = steps[state] + 1
                queue[tail] = after
                tail += 1
    return head, tail


@kernel
def spreads_fast(
    first: Array,
    next_state: Array,
    ends: Array,
    actions: int,
    nowhere: Array,
    depth: Array,
    queue: Array,
    origin: int,
    wanted: int,
) -> bool:
    """Whether `wanted` states are reached about as soon as if each step multiplied them."""
    # At least as if each step doubled them; long rows should do far better.
    most = 1.2 * log(wanted + 1) / log(max(2.0, sqrt(first[-1] / (len(first) - 1)))) + 1
    depth.fill(-1)
    depth[origin], queue[0], head, tail = 0, origin, 0, 1
    while head < tail < wanted and depth[queue[tail - 1]] <= most:
        steps = (first, next_state, ends, actions)
        head, tail = spread_forward(*steps, nowhere, depth, queue, head, tail, 1)
    return bool(tail >= wanted and depth[queue[max(wanted - 1, 0)]] <= most)


@kernel
def choose_descents(
    first: Array,
    next_state: Array,
    ends: Array,
    actions: int,
    probability: Array,
    usable: Array,
    depth: Array,
    policy: Array,
    begin: int,
    end: int,
) -> None:
    """Choose in each state the action that lowers the depth most on average, if any can."""
    for state in range(begin, end):
        if depth[state] < 0 or policy[state] >= 0:
            continue
        lowest = np.inf
        for action in range(actions):
            pair = state * actions + action
            if not usable[pair]:
                continue
            mean, descends = 0.0, False
            for outcome in range(first[pair], first[pair + 1]):
                after = depth[next_state[outcome]]
                if ends[outcome]:
                    after = -1
                elif after < 0:
                    after = len(depth)
                mean += probability[outcome] * after
                descends |= after < depth[state]
            if descends and mean < lowest:
                lowest, policy[state] = mean, action


@kernel
def label_components(
    first: Array,
    next_state: Array,
    ends: Array,
    actions: int,
    usable: Array,
    rank: Array,
    label: Array,
    work: Array,
    at: Array,
    budget: int,
) -> bool:
    """Tarjan's search for strong components, each labelled after all those that it leads to.

    `rank` starts as 0 for the states to search and `DONE` for the rest. While a state waits for its
    component it is the earliest state that it is known to reach; in the end, `DONE` plus a height
    above that of every other component that it leads to. `at` starts as 0, but for its last entry:
    the number of states to search. Returns whether the search is over.
    """
    root, depth, waits, labelled, highest = at[0], at[1], at[2], at[3], at[4]
    numbered, total = at[5], at[6]
    path, waiting = work[:, :5], work[:, 5]
    found = np.int64(-1)
    while (budget > 0 or found >= 0) and root < len(rank):
        budget -= 1
        if depth == 0 and found < 0:
            # Later states tend to lie downstream, and a search that stays within a part is quicker.
            if rank[len(rank) - 1 - root]:
                root += 1
                continue
            found = len(rank) - 1 - root
        if found >= 0:
            numbered += 1
            rank[found], waiting[waits] = numbered, found
            path[depth, 0], path[depth, 1], path[depth, 2] = found, numbered, DONE
            path[depth, 3], path[depth, 4] = found * actions, first[found * actions]
            depth, waits, found = depth + 1, waits + 1, np.int64(-1)
        top = np.uint32(depth - 1)
        state, high, pair, outcome = path[top, 0], path[top, 2], path[top, 3], path[top, 4]
        low, last = rank[state], np.uint32((state + 1) * actions)
        if numbered == total and low == path[0, 1]:
            # It reaches the root and nothing is left to find, which saves reading full rows.
            pair, high = last, np.uint32(DONE + highest)
        while pair < last and found < 0:
            end = first[np.uint32(pair + 1)]
            while outcome < end and usable[pair]:
                other = rank[next_state[outcome]]
                if not ends[outcome]:
                    if other == 0:
                        found = np.int64(next_state[outcome])
                        break
                    low, high = min(low, other), max(high, other)
                outcome = np.uint32(outcome + 1)
            if found < 0:
                pair, outcome = np.uint32(pair + 1), end
        rank[state], path[top, 2], path[top, 3], path[top, 4] = low, high, pair, outcome
        if found >= 0:
            continue
        depth -= 1
        if low == path[top, 1]:
            while label[state] < 0:
                waits -= 1
                label[waiting[waits]], rank[waiting[waits]] = labelled, high + 1
            labelled, highest = labelled + 1, max(highest, high + 1 - DONE)
        else:
            path[depth - 1, 2] = max(path[depth - 1, 2], high)
    at[0], at[1], at[2], at[3], at[4], at[5] = root, depth, waits, labelled, highest, numbered
    return bool(root == len(rank))


@kernel
def cut_crossings(
    slots: Array, pairs: Array, actions: int, usable: Array, label: Array, begin: int, end: int
) -> int:
    """Give up the pairs that can leave their state's component, and count them."""
    cut = 0
    for after in range(begin, end):
        for slot in range(slots[after], slots[after + 1]):
            pair = pairs[slot]
            if usable[pair] and label[pair // np.uint32(actions)] != label[after]:
                usable[pair] = False
                cut += 1
    return cut
