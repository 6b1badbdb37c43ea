"""The inner loops of `graph` and `reach`. Each does a bounded piece of work and can resume."""

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.mdp.solver.kernel import kernel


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
    slots: Array, pairs: Array, actions: int, usable: Array, work: Array, at: Array, budget: int
) -> bool:
    """Tarjan's search for strong components, each labelled after all those that it leads to.

    `work` starts as -1 and `at` as 0. Returns whether the search is over.
    """
    label, number, low, cursor, path, waiting = work[0], work[1], work[2], work[3], work[4], work[5]
    root, height, waits, numbered, labelled = at[0], at[1], at[2], at[3], at[4]
    while budget > 0 and root < len(label):
        budget -= 1
        if height == 0:
            if number[root] >= 0:
                root += 1
                continue
            path[0], height = root, 1
        node = path[height - 1]
        if number[node] < 0:
            number[node] = low[node] = numbered
            cursor[node], waiting[waits] = slots[node], node
            numbered, waits = numbered + 1, waits + 1
        finished = True
        for slot in range(cursor[node], np.int64(slots[node + 1])):
            if usable[pairs[slot]]:
                other = pairs[slot] // np.uint32(actions)
                if number[other] < 0:
                    cursor[node], path[height] = slot, other
                    height, finished = height + 1, False
                    break
                if label[other] < 0 and low[other] < low[node]:
                    low[node] = low[other]
        if finished:
            height -= 1
            if low[node] == number[node]:
                while label[node] < 0:
                    waits -= 1
                    label[waiting[waits]] = labelled
                labelled += 1
    at[0], at[1], at[2], at[3], at[4] = root, height, waits, numbered, labelled
    return bool(root == len(label))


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
